import { PlugyardError } from '@plugyard/core';
import type { Receipt } from '../conversation/types.js';
import type { Deps } from '../options.js';
import { type Journal, keysAfter } from './journal.js';
import type { ChannelMessage } from './wire.js';

const HOUR_MS = 3_600_000;
const MAX_AGE_MS = 24 * HOUR_MS;
/** Longer than the age limit, so that a message is either remembered or too old. */
const REMEMBER_MS = 2 * MAX_AGE_MS;

/** `message` is gone once work on it has started, and is never there if it may be a secret. */
interface Row {
  chatId: string;
  message?: ChannelMessage;
}

export interface Leftover extends Row {
  receipt: Receipt;
}

/** The messages that were accepted and are not answered yet, and the ids of all recent ones. */
export class Inbox {
  readonly #deps: Deps;
  readonly #journal: Journal;
  readonly #nextKey: () => string;
  readonly #leftovers: Leftover[];
  #sweepAt = 0;

  constructor(deps: Deps, journal: Journal) {
    this.#deps = deps;
    this.#journal = journal;
    const rows = deps.records.list<Row>('in/');
    this.#nextKey = keysAfter('in/', rows.at(-1)?.[0]);
    this.#leftovers = rows.map(([key, row]) => ({ ...row, receipt: this.#receipt(key, row.chatId) }));
  }

  /** What the last run left, oldest first. Only the first call has any. */
  takeLeftovers(): Leftover[] {
    return this.#leftovers.splice(0);
  }

  /** Notes that a message has come, or says why it must not run. */
  register({ id, chatId, timestamp }: ChannelMessage): 'too-old' | 'duplicate' | undefined {
    const now = this.#deps.clock.now();
    if (timestamp !== undefined && timestamp < now - MAX_AGE_MS) return 'too-old';
    if (id === undefined) return undefined;
    if (now >= this.#sweepAt) this.#sweep(now);
    const key = `seen/${JSON.stringify([chatId, id])}`;
    if (this.#journal.get(key) !== undefined) return 'duplicate';
    this.#journal.write({ [key]: Math.max(now, timestamp ?? now) + REMEMBER_MS });
    return undefined;
  }

  keep(message: ChannelMessage, mayBeSecret: boolean): Receipt {
    const { chatId } = message;
    const key = this.#nextKey();
    this.#journal.write({ [key]: mayBeSecret ? { chatId } : { chatId, message } });
    return this.#receipt(key, chatId);
  }

  #receipt(key: string, chatId: string): Receipt {
    return {
      start: async () => {
        this.#journal.write({ [key]: { chatId } });
        const error = await this.#journal.saved();
        if (error) throw PlugyardError.from({ ...error, message: `I did not act on your message. ${error.message}` });
      },
      finish: () => this.#journal.write({ [key]: undefined }),
    };
  }

  #sweep(now: number): void {
    this.#sweepAt = now + HOUR_MS;
    for (const [key, forgetAt] of this.#deps.records.list<number>('seen/')) {
      if (forgetAt < now) this.#journal.write({ [key]: undefined });
    }
  }
}
