import { MessageChannel } from 'node:worker_threads';
import { lazy } from '@plugyard/core';

/** A smaller buffer may be a slice of Node's shared pool, and is cheap to leave anyway. */
const SMALLEST_BYTES = 16 * 1024;

const closedPort = lazy(() => {
  const { port1 } = new MessageChannel();
  port1.close();
  return port1;
});

/**
 * Frees a chunk that nothing will read again. Node allocates each one anew, and the collector lets up to 80 MB of them
 * pile up. Handing one to a closed port is how Node 20 spells `ArrayBuffer.prototype.transfer(0)`.
 */
export function release(chunk: Buffer): void {
  if (chunk.length < SMALLEST_BYTES || chunk.length !== chunk.buffer.byteLength) return;
  closedPort().postMessage(null, [chunk.buffer as ArrayBuffer]);
}
