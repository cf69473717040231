import { Duplex, type DuplexOptions } from 'node:stream';
import type { Pace } from './pace.js';

/** How long a pipe that something still holds open may be silent before it counts as finished. */
const QUIET_MS = 500;
const LONGEST_DRAIN_MS = 5000;
/** More than any system keeps in a pipe, so whatever comes later was written by a descendant that escaped the kill. */
const MAX_DRAIN_BYTES = 16 * 1024 * 1024;

/**
 * A pipe to a process that keeps its output for a late reader, where Node and execa would discard it, and that
 * drops what is written once the process has gone.
 */
export class BufferedPipe extends Duplex {
  readonly #pipe: Duplex;
  readonly #pace: Pace;
  #isDraining = false;

  constructor(pipe: Duplex, pace: Pace, { writable }: { writable: boolean }) {
    super({ writable } as DuplexOptions);
    this.#pipe = pipe;
    this.#pace = pace;
    pipe.once('close', () => this.push(null));
    pace.read(pipe, (chunk) => {
      if (!this.destroyed && !this.push(chunk) && !this.#isDraining) pipe.pause();
    });
  }

  /** Buffers all that the ended process left in the pipe, whether or not anybody is reading yet. */
  drain(): Promise<void> {
    this.#isDraining = true;
    return drain(this.#pipe);
  }

  override _read(): void {
    if (!this.#pace.isResting(this.#pipe)) this.#pipe.resume();
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    this.#pipe.write(chunk, () => done());
  }

  override _final(done: () => void): void {
    this.#pipe.end();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#pipe.resume();
    done(error);
  }
}

/** Lets the pipe of an ended process flow to its end, and closes it if an escaped descendant keeps it open. */
export function drain(pipe: Duplex): Promise<void> {
  if (pipe.closed) return Promise.resolve();
  return new Promise((resolve) => {
    let bytes = 0;
    // Timers fire before the poll for input, so after a stall of our own the pipe gets one more turn.
    const quiet = setTimeout(() => {
      const before = bytes;
      setImmediate(() => bytes === before && pipe.destroy());
    }, QUIET_MS);
    const deadline = setTimeout(() => setImmediate(() => pipe.destroy()), LONGEST_DRAIN_MS);
    pipe.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_DRAIN_BYTES) pipe.destroy();
      else quiet.refresh();
    });
    pipe.resume().once('close', () => {
      clearTimeout(quiet);
      clearTimeout(deadline);
      resolve();
    });
  });
}
