import type { JsonObject, RecordStore } from '@plugyard/core';
import type { Vault } from '@plugyard/secrets-store';
import type { ReportError } from '../log/events.js';

export const MAX_KEPT_MESSAGES = 10_000;
const PURPOSE = ['backlog'];

/** The chat messages that a channel received while no host was answering. They are sealed, since one may hold a secret. */
export class Backlog {
  readonly #records: RecordStore;
  readonly #vault: Vault;
  readonly #report: ReportError;

  constructor(records: RecordStore, vault: Vault, report: ReportError) {
    this.#records = records;
    this.#vault = vault;
    this.#report = report;
  }

  add(message: JsonObject): void {
    const next = Number(this.#records.list('', { limit: 1, reverse: true })[0]?.[0] ?? 0) + 1;
    const keyOf = (position: number): string => String(position).padStart(12, '0');
    const sealed = this.#vault.seal(JSON.stringify(message), PURPOSE);
    this.#records.write({ [keyOf(next)]: sealed, [keyOf(next - MAX_KEPT_MESSAGES)]: undefined });
  }

  /** Hands over each message, oldest first, and deletes it. It stops at the first that `take` leaves. */
  drain(take: (message: JsonObject) => boolean): void {
    for (const [key, stored] of this.#records.list<string | JsonObject>('')) {
      const message = this.#open(stored);
      if (message && !take(message)) return;
      this.#records.write({ [key]: undefined });
    }
  }

  /** The first schema stored them unsealed. One that was sealed with a lost key is reported and dropped. */
  #open(stored: string | JsonObject): JsonObject | undefined {
    try {
      return typeof stored === 'string' ? (JSON.parse(this.#vault.open(stored, PURPOSE)) as JsonObject) : stored;
    } catch (error) {
      this.#report(error);
      return undefined;
    }
  }
}
