import { type Deferred, deferred, type ErrorInfo, type RecordStore, toErrorInfo } from '@plugyard/core';
import type { Deps } from '../options.js';

/**
 * Batches the writes of one event-loop turn into one transaction. So a reply enters the outbox atomically as its
 * message leaves the inbox, and many chats share one fsync. A failed write is retried with the next one.
 */
export class Journal {
  readonly #deps: Deps;
  readonly #pending = new Map<string, unknown>();
  #batch: Deferred<ErrorInfo | undefined> | undefined;
  #isClosed = false;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  get<T>(key: string): T | undefined {
    return this.#pending.has(key) ? (this.#pending.get(key) as T) : this.#deps.records.get<T>(key);
  }

  write(changes: Parameters<RecordStore['write']>[0]): void {
    if (this.#isClosed) return;
    for (const [key, value] of Object.entries(changes)) this.#pending.set(key, value);
    if (this.#batch) return;
    this.#batch = deferred();
    setImmediate(() => this.#flush());
  }

  /** Resolves when all that was written so far is on the disk, or with the reason why it is not. */
  async saved(): Promise<ErrorInfo | undefined> {
    return this.#batch?.promise;
  }

  close(): void {
    this.#isClosed = true;
    this.#flush();
  }

  #flush(): void {
    const batch = this.#batch;
    if (!batch) return;
    this.#batch = undefined;
    try {
      this.#deps.records.write(Object.fromEntries(this.#pending));
      this.#pending.clear();
      batch.resolve(undefined);
    } catch (cause) {
      const error = toErrorInfo(cause);
      this.#deps.onEvent({ type: 'error', error });
      batch.resolve(error);
    }
  }
}

/** Makes keys under `prefix` that sort after `lastKey`, in the order in which they are made. */
export function keysAfter(prefix: string, lastKey: string | undefined): () => string {
  let count = Number(lastKey?.slice(prefix.length) ?? 0);
  return () => prefix + String(++count).padStart(15, '0');
}
