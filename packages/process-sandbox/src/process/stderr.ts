import type { Readable } from 'node:stream';
import { LineSplitter } from '@plugyard/core';
import { Pace } from './pace.js';

const TAIL_BYTES = 8192;
const MAX_LINE_BYTES = 8192;

/** Reads `stderr` from now on, so that only a flood blocks the process. Returns the reader of its tail. */
export function followStderr(
  stderr: Readable,
  onLine: ((line: string) => void) | undefined,
  pace = new Pace([]),
): () => string {
  let tail = Buffer.alloc(0);
  let bytesRead = 0;
  const lines = onLine && new LineSplitter({ maxBytes: MAX_LINE_BYTES, onLine });
  pace.read(stderr, (chunk) => {
    bytesRead += chunk.length;
    tail = Buffer.concat([tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    lines?.push(chunk);
  });
  // A destroyed pipe emits only `close`. One that ends is marked closed just before it emits that.
  for (const event of ['end', 'close']) stderr.once(event, () => lines?.end());
  return () => (bytesRead > TAIL_BYTES ? '…' : '') + tail.toString();
}
