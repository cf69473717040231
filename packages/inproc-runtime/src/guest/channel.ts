import { Socket } from 'node:net';
import { parentPort } from 'node:worker_threads';
import { LineSplitter } from '@plugyard/core';

/** Connects to the host: over the port of a thread, or in lines on descriptor 3. Returns the function that sends. */
export function openChannel(onText: (text: string) => void): (text: string) => void {
  const port = parentPort;
  if (port) {
    port.on('message', onText);
    return (text) => port.postMessage(text);
  }

  const exit = process.exit.bind(process, 0);
  const lines = new LineSplitter({ maxBytes: Number.POSITIVE_INFINITY, onLine: onText });
  const socket = new Socket({ fd: 3 });
  socket.on('data', (chunk) => lines.push(chunk));
  // The host has gone, and the plugin must not outlive it.
  socket.on('error', () => exit()).on('close', () => exit());
  return (text) => socket.write(`${text}\n`);
}
