import { addAbortSignal, PassThrough, type Readable } from 'node:stream';
import { BYTES_PER_MS } from './audio.js';
import type { Ending } from './call-host.js';

const PLAYBACK_GRACE_MS = 15_000;

export interface CallView {
  speaking: boolean;
  working: boolean;
  muted: boolean;
  /** The last thing that was said or reported. */
  caption: string;
}

/** The owner's end of a call: a web page, or a sound card. */
export interface Line {
  /** Whether it keeps the loudspeaker's sound out of the microphone, as a browser does. */
  readonly cancelsEcho: boolean;
  /** Plays PCM as it arrives. Resolves when all of it has been heard. When `signal` aborts, it stops and rejects. */
  play(speech: Readable, signal: AbortSignal): Promise<void>;
  show(view: CallView): void;
  close(outcome: Ending['outcome']): void;
}

/** One stretch of speech on a line. It starts with the first chunk, since a provider sends faster than it is played. */
export class Playback {
  readonly #line: Line;
  readonly #cutOff: AbortSignal;
  readonly #stuck = new AbortController();
  readonly #speech = new PassThrough();
  #playing: Promise<Error | void> | undefined;
  #startedAt = 0;
  #stoppedAt: number | undefined;
  #writtenMs = 0;

  constructor(line: Line, cutOff: AbortSignal) {
    this.#line = line;
    this.#cutOff = cutOff;
  }

  get writtenMs(): number {
    return this.#writtenMs;
  }

  /** About how much the owner has heard. */
  get playedMs(): number {
    return this.#playing ? Math.min((this.#stoppedAt ?? Date.now()) - this.#startedAt, this.#writtenMs) : 0;
  }

  write(pcm: Buffer): void {
    this.#writtenMs += pcm.length / BYTES_PER_MS;
    if (this.#cutOff.aborted) return;
    this.#playing ??= this.#start();
    this.#speech.write(pcm);
  }

  /** Resolves to whether all of it was heard, and rejects if the line has failed. */
  async finish(): Promise<boolean> {
    this.#speech.end();
    const leftMs = this.#writtenMs - this.playedMs + PLAYBACK_GRACE_MS;
    const deadline = setTimeout(() => this.#stuck.abort(new Error('The sound could not be played in time.')), leftMs);
    const error = await this.#playing;
    clearTimeout(deadline);
    if (this.#cutOff.aborted) return false;
    if (error) throw this.#stuck.signal.reason ?? error;
    return true;
  }

  #start(): Promise<Error | void> {
    this.#startedAt = Date.now();
    const signal = AbortSignal.any([this.#cutOff, this.#stuck.signal]);
    // The line reports the abort, so the stream's own error needs no handling.
    addAbortSignal(signal, this.#speech).on('error', () => {});
    return this.#line.play(this.#speech, signal).catch((error: Error) => {
      this.#stoppedAt = Date.now();
      return error;
    });
  }
}
