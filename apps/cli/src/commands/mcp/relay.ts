import type { Socket } from 'node:net';
import { ByteLineSplitter, isJsonObject, stringifyJson, tryParseJson } from '@plugyard/core';
import { stdout } from '../../terminal/output.js';
import { ClientState } from './client-state.js';

/** Above the gateway's own limit, so that the gateway refuses the start of a longer line in its usual words. */
const MAX_LINE_BYTES = 256_000_000;

/** Passes whole lines between stdio and one connection at a time, with backpressure both ways. */
export class Relay {
  readonly #state = new ClientState();
  /** What the client has sent while there was no connection. */
  readonly #held: string[] = [];
  #socket: Socket | undefined;
  /** The client's lines go straight to the socket. */
  #isOpen = false;
  #hasHungUp = false;
  /** A held line is a request. */
  isWaiting = false;

  constructor(signal: AbortSignal) {
    const hangUp = (): void => {
      this.#hasHungUp = true;
      this.#socket?.resetAndDestroy();
    };
    signal.addEventListener('abort', hangUp);
    if (signal.aborted) hangUp();
    stdout.stream.on('error', hangUp).on('drain', () => this.#socket?.resume());
    const lines = splitLines((line) => this.#toDaemon(line.toString()));
    process.stdin.on('data', (chunk: Buffer) => lines.push(chunk));
    process.stdin.on('end', () => {
      lines.end();
      if (this.#isOpen) this.#socket?.end();
    });
  }

  get isDone(): boolean {
    return this.#hasHungUp || (process.stdin.readableEnded && !this.isWaiting);
  }

  /** Resolves when the connection has closed. */
  async through(socket: Socket): Promise<void> {
    if (this.#hasHungUp) return void socket.destroy();
    this.#socket = socket;
    const lines = splitLines((line) => {
      this.#toClient(this.#state.fromDaemon(line));
      if (!this.#isOpen) this.#open();
    });
    socket.on('data', (chunk: Buffer) => lines.push(chunk)).on('drain', () => process.stdin.resume());
    const { toDaemon, toClient } = this.#state.resume();
    for (const line of toDaemon) socket.write(`${line}\n`);
    for (const line of toClient) this.#toClient(line);
    this.#open();

    await new Promise((closed) => socket.on('error', () => {}).on('close', closed));
    this.#socket = undefined;
    this.#isOpen = false;
    process.stdin.resume();
    if (!this.#hasHungUp) for (const line of this.#state.lose()) this.#toClient(line);
  }

  #open(): void {
    if (this.#state.isResuming) return;
    this.#isOpen = true;
    this.isWaiting = false;
    process.stdin.resume();
    for (const line of this.#held.splice(0)) this.#toDaemon(line);
    if (process.stdin.readableEnded) this.#socket?.end();
  }

  #toDaemon(line: string): void {
    if (!this.#isOpen) return this.#hold(line);
    const passed = this.#state.fromClient(line);
    if (passed !== undefined && !this.#socket?.write(`${passed}\n`)) process.stdin.pause();
  }

  #hold(line: string): void {
    const message = tryParseJson(line);
    const { id, method } = isJsonObject(message) ? message : {};
    if (method === 'ping') return this.#toClient(stringifyJson({ jsonrpc: '2.0', id, result: {} }));
    this.#held.push(line);
    if (id === undefined || method === undefined) return;
    this.isWaiting = true;
    process.stdin.pause();
  }

  #toClient(line: Buffer | string | undefined): void {
    if (line === undefined) return;
    stdout.stream.cork();
    stdout.stream.write(line);
    stdout.stream.write('\n');
    stdout.stream.uncork();
    if (stdout.stream.writableNeedDrain) this.#socket?.pause();
  }
}

function splitLines(onLine: (line: Buffer) => void): ByteLineSplitter {
  return new ByteLineSplitter({ maxBytes: MAX_LINE_BYTES, onLine, onOverflow: onLine });
}
