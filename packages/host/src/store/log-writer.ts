import type { Database } from './database.js';

const FLUSH_AFTER_MS = 25;

/** Gathers log writes into one transaction every few milliseconds, so that a call does not pay for one of its own. */
export class LogWriter {
  readonly #database: Database;
  readonly #onError: (error: unknown) => void;
  #pending = new Set<() => void>();
  #timer: NodeJS.Timeout | undefined;

  /** `onError` gets the error of a failed background flush. Those writes are dropped, so that memory stays bounded. */
  constructor(database: Database, onError: (error: unknown) => void) {
    this.#database = database;
    this.#onError = onError;
  }

  /** A function that is already waiting is not added again. */
  add(write: () => void): void {
    this.#pending.add(write);
    this.#timer ??= setTimeout(() => this.flushOrReport(), FLUSH_AFTER_MS);
  }

  /** For work that must go on even if the log cannot be written, as on a full disk. */
  flushOrReport(): void {
    try {
      this.flush();
    } catch (error) {
      this.#onError(error);
    }
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#pending.size === 0) return;
    const writes = this.#pending;
    this.#pending = new Set();
    this.#database.batch(() => {
      for (const write of writes) write();
    });
  }
}
