import { type Deferred, deferred, type ErrorInfo, type RecordStore, toErrorInfo } from '@plugyard/core';
import type { Ports } from '../options.js';

/**
 * Gathers the writes of one turn of the event loop into one transaction. So a reply enters the outbox as its message
 * leaves the inbox, and many chats share one wait for the disk. What could not be written goes with the next write.
 */
export class Journal {
  readonly #ports: Ports;
  readonly #pending = new Map<string, unknown>();
  #batch: Deferred<ErrorInfo | undefined> | undefined;
  #isClosed = false;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  get<T>(key: string): T | undefined {
    return this.#pending.has(key) ? (this.#pending.get(key) as T) : this.#ports.records.get<T>(key);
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
      this.#ports.records.write(Object.fromEntries(this.#pending));
      this.#pending.clear();
      batch.resolve(undefined);
    } catch (cause) {
      const error = toErrorInfo(cause);
      this.#ports.onEvent({ type: 'error', error });
      batch.resolve(error);
    }
  }
}

/** Makes keys under `prefix` that sort after `lastKey`, in the order in which they are made. */
export function keysAfter(prefix: string, lastKey: string | undefined): () => string {
  let count = Number(lastKey?.slice(prefix.length) ?? 0);
  return () => prefix + String(++count).padStart(15, '0');
}
