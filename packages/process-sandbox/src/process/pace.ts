import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';

/** The share of the host's time that one process may take with output that nobody asked for. */
const TIME_SHARE = 0.05;
/** What it may take at once, after a quiet spell. */
const BURST_MS = 200;
/** Reading costs time in the kernel too, which no clock here sees. */
const BYTES_PER_MS = 250_000;
/** What a request pays for: an answer as large as a message can be, and a few lines beside it. */
const REQUEST = { answerBytes: 64e6, bytesPerLine: 10, maxLines: 1000 };
/** No more is charged for a line, so that a stall of the host's own is not blamed on a quiet process. */
const MAX_MS_PER_LINE = 0.2;
const LINE_FEED = 0x0a;

/**
 * Slows a process that prints in a loop, by not reading its pipes for a while. Its writes then block, and nothing is
 * lost. Answers are free: output counts only where it outruns what the process is sent.
 */
export class Pace {
  readonly #inputs: readonly Readable[];
  readonly #resting = new Map<Readable, NodeJS.Timeout>();
  #onSlowed: (() => void) | undefined;
  #bytesSent = 0;
  #free = { lines: 0, bytes: 0 };
  /** When what it has taken so far will have been paid off. */
  #paidAt = 0;
  #isOver = false;

  /** `onSlowed` is called the first time only. */
  constructor(inputs: readonly Readable[], onSlowed?: () => void) {
    this.#inputs = inputs;
    this.#onSlowed = onSlowed;
  }

  /** Gives `consume` each chunk of `pipe`, and charges the process for the time that this takes. */
  read(pipe: Readable, consume: (chunk: Buffer) => void): void {
    pipe.on('data', (chunk: Buffer) => {
      // Before `consume`, which may send the next request.
      const unasked = this.#unaskedPartOf(chunk);
      const startedAt = performance.now();
      consume(chunk);
      const now = performance.now();
      const costMs = Math.min(now - startedAt, unasked.lines * MAX_MS_PER_LINE) + unasked.bytes / BYTES_PER_MS;
      if (costMs === 0 || this.#isOver) return;
      this.#paidAt = Math.max(this.#paidAt, now) + costMs / TIME_SHARE;
      const restMs = this.#paidAt - now - BURST_MS / TIME_SHARE;
      if (restMs > 0) this.#rest(pipe, restMs);
    });
  }

  isResting(pipe: Readable): boolean {
    return this.#resting.has(pipe);
  }

  /** For when the process has ended: the little that is left in its pipes is read at once. */
  end(): void {
    this.#isOver = true;
    for (const timer of this.#resting.values()) clearTimeout(timer);
    this.#resting.clear();
  }

  #unaskedPartOf(chunk: Buffer): { lines: number; bytes: number } {
    const bytesSent = this.#inputs.reduce((sum, input) => sum + (input as Socket).bytesWritten, 0);
    if (bytesSent > this.#bytesSent) {
      const lines = this.#free.lines + (bytesSent - this.#bytesSent) / REQUEST.bytesPerLine;
      this.#free = { lines: Math.min(lines, REQUEST.maxLines), bytes: REQUEST.answerBytes };
      this.#bytesSent = bytesSent;
    }
    let lines = 0;
    for (let at = chunk.indexOf(LINE_FEED); at !== -1; at = chunk.indexOf(LINE_FEED, at + 1)) lines++;
    const free = { lines: Math.min(lines, this.#free.lines), bytes: Math.min(chunk.length, this.#free.bytes) };
    this.#free.lines -= free.lines;
    this.#free.bytes -= free.bytes;
    return { lines: lines - free.lines, bytes: chunk.length - free.bytes };
  }

  #rest(pipe: Readable, restMs: number): void {
    pipe.pause();
    clearTimeout(this.#resting.get(pipe));
    const resume = (): void => {
      this.#resting.delete(pipe);
      pipe.resume();
    };
    this.#resting.set(pipe, setTimeout(resume, restMs));
    this.#onSlowed?.();
    this.#onSlowed = undefined;
  }
}
