import { setMaxListeners } from 'node:events';
import { PlugyardError, systemClock } from '@plugyard/core';

/** One deadline and one signal for all the steps of an operation. Cheaper than an `AbortController` for each call. */
export class Wait {
  readonly #subject: string;
  readonly #timeoutMs: number;
  readonly #signal: AbortSignal | undefined;
  readonly #startedAt = performance.now();

  /** `subject` starts a sentence, as in `The handshake`. */
  constructor(subject: string, timeoutMs: number, signal: AbortSignal | undefined) {
    this.#subject = subject;
    this.#timeoutMs = timeoutMs;
    this.#signal = signal;
    // One signal may cover a whole batch of calls, and Node prints a warning from the eleventh listener on.
    if (signal) setMaxListeners(0, signal);
  }

  /**
   * Calls `giveUp` with `TIMED_OUT` or `CANCELLED`, unless the returned function is called first.
   * Throws if the signal has already fired.
   */
  watch(giveUp: (error: PlugyardError) => void): () => void {
    const signal = this.#signal;
    if (signal?.aborted) throw this.#cancelled();
    // Node keeps one timer list for each length, so the length is a whole number.
    const leftMs = Math.max(0, Math.ceil(this.#timeoutMs - (performance.now() - this.#startedAt)));
    const stopTimer = systemClock.after(leftMs, () => giveUp(this.#timedOut()));
    if (!signal) return stopTimer;

    const cancel = (): void => giveUp(this.#cancelled());
    signal.addEventListener('abort', cancel);
    return () => {
      stopTimer();
      signal.removeEventListener('abort', cancel);
    };
  }

  /** Settles as `work` does, unless the wait is over first. The work itself goes on. */
  for<T>(work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const stopWatching = this.watch((error) => {
        stopWatching();
        reject(error);
      });
      work().finally(stopWatching).then(resolve, reject);
    });
  }

  #cancelled(): PlugyardError {
    return new PlugyardError('CANCELLED', `${this.#subject} was cancelled.`);
  }

  #timedOut(): PlugyardError {
    return new PlugyardError('TIMED_OUT', `${this.#subject} got no answer in ${this.#timeoutMs / 1000} s.`, {
      hint: "The plugin's log may show what the server was doing.",
    });
  }
}
