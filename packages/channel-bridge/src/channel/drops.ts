import type { Deps } from '../options.js';
import type { Journal } from './journal.js';

const EXPLANATIONS = {
  malformed: 'The plugin named no chat or no sender.',
  'own-message': 'The linked account sent it.',
  group: 'It came from a group, and allowGroups is off.',
  stranger: 'The sender is neither the owner nor a member.',
  'hidden-number': 'The plugin gave no phone number for the sender.',
  empty: 'It had no text and no file.',
  'too-old': 'It was more than a day old.',
  duplicate: 'It had been delivered before.',
  undeliverable: 'It was a reply, and the plugin failed each time to send it.',
};

export type DropReason = keyof typeof EXPLANATIONS;

export interface Drop {
  reason: DropReason;
  explanation: string;
  count: number;
  /** Epoch milliseconds. */
  lastAt: number;
  /** The last sender, so that the owner can add a member whom they forgot. */
  lastSender?: string;
}

export class Drops {
  readonly #deps: Deps;
  readonly #journal: Journal;

  constructor(deps: Deps, journal: Journal) {
    this.#deps = deps;
    this.#journal = journal;
  }

  count(reason: DropReason, lastSender?: string): void {
    const key = `drop/${reason}`;
    const count = (this.#journal.get<Drop>(key)?.count ?? 0) + 1;
    const drop = { reason, explanation: EXPLANATIONS[reason], count, lastAt: this.#deps.clock.now(), lastSender };
    this.#journal.write({ [key]: drop });
    this.#deps.onEvent({ type: 'dropped', drop });
  }

  list(): Drop[] {
    return Object.keys(EXPLANATIONS).flatMap((reason) => this.#journal.get<Drop>(`drop/${reason}`) ?? []);
  }
}
