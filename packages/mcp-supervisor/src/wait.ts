import { setMaxListeners } from 'node:events';
import { PlugyardError, systemClock } from '@plugyard/core';

/** One deadline and one signal for all the steps of an operation. Cheaper than an `AbortController` for each call. */
export class Wait {
  readonly #subject: string;
  readonly #timeoutMs: number;
  readonly #maxMs: number;
  readonly #signal: AbortSignal | undefined;
  #deadline: number;
  /** No extension moves the deadline past this. */
  #cap: number;
  #pauses = 0;
  #pausedAt = 0;
  #giveUpWork: ((error: PlugyardError) => void) | undefined;

  /** `subject` starts a sentence, as in `The handshake`. `extend` can make the whole wait as long as `maxMs`. */
  constructor(subject: string, timeoutMs: number, signal: AbortSignal | undefined, maxMs = timeoutMs) {
    const now = performance.now();
    this.#subject = subject;
    this.#timeoutMs = timeoutMs;
    this.#maxMs = Math.max(maxMs, timeoutMs);
    this.#signal = signal;
    this.#deadline = now + timeoutMs;
    this.#cap = now + this.#maxMs;
    // One signal may cover a whole batch of calls, and Node prints a warning from the eleventh listener on.
    if (signal) setMaxListeners(0, signal);
  }

  get isExtendable(): boolean {
    return this.#maxMs > this.#timeoutMs;
  }

  /** Restarts the timeout. */
  extend(): void {
    this.#deadline = Math.min(performance.now() + this.#timeoutMs, this.#cap);
  }

  /** Stops the clock until the returned function is called, for time that is not the server's. */
  pause(): () => void {
    if (this.#pauses++ === 0) this.#pausedAt = performance.now();
    return () => {
      if (--this.#pauses > 0) return;
      this.#cap += performance.now() - this.#pausedAt;
      this.extend();
    };
  }

  /**
   * Calls `giveUp` with `TIMED_OUT` or `CANCELLED`, unless the returned function is called first.
   * Throws if the signal has already fired.
   */
  watch(giveUp: (error: PlugyardError) => void): () => void {
    const signal = this.#signal;
    if (signal?.aborted) throw this.#cancelled();
    let stopTimer: () => void;
    const arm = (): void => {
      const deadline = this.#deadline;
      // Node keeps one timer list for each length, so the length is a whole number.
      const leftMs = this.#pauses > 0 ? this.#timeoutMs : Math.max(0, Math.ceil(deadline - performance.now()));
      stopTimer = systemClock.after(leftMs, () => {
        if (this.#pauses > 0 || this.#deadline !== deadline) arm();
        else giveUp(this.#timedOut());
      });
    };
    arm();
    const cancel = (): void => giveUp(this.#cancelled());
    signal?.addEventListener('abort', cancel);
    return () => {
      stopTimer();
      signal?.removeEventListener('abort', cancel);
    };
  }

  /** Settles as `work` does, unless the wait is over first or `abandon` is called. Then the signal that `work` got fires. */
  for<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const stop = new AbortController();
      const giveUp = (error: PlugyardError): void => {
        stopWatching();
        reject(error);
        stop.abort(error);
      };
      const stopWatching = this.watch(giveUp);
      this.#giveUpWork = giveUp;
      work(stop.signal).finally(stopWatching).then(resolve, reject);
    });
  }

  /** Ends the latest `for`. */
  abandon(error: PlugyardError): void {
    this.#giveUpWork?.(error);
  }

  #cancelled(): PlugyardError {
    return new PlugyardError('CANCELLED', `${this.#subject} was cancelled.`);
  }

  #timedOut(): PlugyardError {
    const problem =
      this.isExtendable && this.#deadline === this.#cap
        ? `reported progress, but was not done in ${this.#maxMs / 1000} s`
        : `got no answer in ${this.#timeoutMs / 1000} s`;
    return new PlugyardError('TIMED_OUT', `${this.#subject} ${problem}.`, {
      hint: "The plugin's log may show what the server was doing.",
    });
  }
}
