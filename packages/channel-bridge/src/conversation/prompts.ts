import { type Attachment, type Clock, deferred } from '@plugyard/core';
import type { Memory } from './memory.js';
import { bareAnswer } from './phrases.js';
import type { ConversationOptions } from './types.js';

/** For this long after a prompt has closed unanswered, a reply may have been meant for it, and answers no other. */
const CROSSING_MS = 5000;

const TOO_EARLY =
  'Your message may have been written before you saw my question, so I did not use it. Read the question, then reply again.';

export interface Prompt<T> {
  kind: 'approval' | 'secret' | 'plain';
  markdown: string;
  media?: Attachment;
  timeoutMs: number;
  /** The owner asked for it, and so may write its answer before it is shown. */
  isExpected?: boolean;
  messageId?: string;
  /** `undefined` for a message that is no answer. */
  read(text: string): T | undefined;
  /** Said if the owner has seen the prompt, and it expires or is withdrawn. */
  closingNotes?: { expired?: string; withdrawn?: string };
}

export type Outcome<T> = { status: 'answered'; answer: T } | { status: Unanswered };
type Unanswered = 'expired' | 'withdrawn' | 'unavailable';

interface Entry {
  kind: Prompt<unknown>['kind'];
  isExpected?: boolean;
  /** Some of it may have reached the chat. */
  hasGoneOut?: boolean;
  /** When all of it had reached the chat. */
  deliveredAt?: number;
  show(): void;
  isAnswer(text: string): boolean;
  answer(text: string): void;
  end(status: Unanswered): void;
}

/**
 * The prompts that one chat has for the owner. Prompts are shown one at a time, so that a reply can mean only one of
 * them, and a message answers only a prompt that its writer could have seen.
 */
export class Prompts {
  readonly #options: ConversationOptions;
  readonly #memory: Memory;
  readonly #clock: Clock;
  readonly #entries: Entry[] = [];
  #crossingUntil = 0;

  constructor(options: ConversationOptions, memory: Memory, clock: Clock) {
    this.#options = options;
    this.#memory = memory;
    this.#clock = clock;
  }

  /** Whether the owner's next message may be meant for a question that wants a secret. */
  get wantsSecret(): boolean {
    return this.#entries.some(({ kind }) => kind === 'secret');
  }

  get showsApproval(): boolean {
    const [open] = this.#entries;
    return open?.kind === 'approval' && open.hasGoneOut === true;
  }

  ask<T>(prompt: Prompt<T>, signal: AbortSignal): Promise<Outcome<T>> {
    if (signal.aborted) return Promise.resolve({ status: 'withdrawn' });
    const { promise, resolve } = deferred<Outcome<T>>();
    const open = new AbortController();
    const withdraw = (): void => entry.end('withdrawn');
    const cancelTimer = this.#clock.after(prompt.timeoutMs, () => entry.end('expired'));
    const close = (outcome: Outcome<T>): void => {
      if (open.signal.aborted) return;
      open.abort();
      cancelTimer();
      signal.removeEventListener('abort', withdraw);
      resolve(outcome);
      const { status } = outcome;
      const closingNote = (status === 'expired' || status === 'withdrawn') && prompt.closingNotes?.[status];
      if (closingNote && entry.hasGoneOut) this.#options.say(closingNote, 'notice');
      if (status !== 'answered' && entry.hasGoneOut) this.#crossingUntil = this.#clock.now() + CROSSING_MS;
      const index = this.#entries.indexOf(entry);
      this.#entries.splice(index, 1);
      if (index === 0) this.#entries[0]?.show();
    };
    const entry: Entry = {
      kind: prompt.kind,
      isExpected: prompt.isExpected,
      show: () => this.#show(prompt, entry, open.signal),
      end: (status) => close({ status }),
      isAnswer: (text) => prompt.read(text) !== undefined,
      answer: (text) => {
        if (prompt.kind !== 'plain') this.#memory.set(prompt.kind, false);
        close({ status: 'answered', answer: prompt.read(text) as T });
      },
    };
    signal.addEventListener('abort', withdraw);
    if (this.#entries.push(entry) === 1) entry.show();
    return promise;
  }

  /** Whether a message of the owner's was meant as an answer, in time or not, and so is dealt with. */
  take(text: string, writtenAt = Infinity): boolean {
    const [open] = this.#entries;
    const fitsOpen = open?.isAnswer(text);
    if (open && fitsOpen && this.#couldHaveSeen(open, writtenAt)) {
      open.answer(text);
      return true;
    }
    if (fitsOpen || this.#entries.some(({ isExpected }) => isExpected)) {
      this.refuseAsEarly();
      return true;
    }
    if (open?.kind !== 'approval' && this.#memory.take('approval') && /^[123]$/.test(bareAnswer(text))) {
      this.#options.say('The request that you answered has expired, so your answer changed nothing.', 'notice');
      return true;
    }
    if (this.#memory.take('secret')) {
      const advice = 'If it was meant for me, send it again.';
      this.#options.say(
        `My question has closed. Your message may be a secret, so I did not read it. ${advice}`,
        'notice',
      );
      return true;
    }
    return false;
  }

  /** Such a message may be a secret or a stray "yes", so it does not go on to the model either. */
  refuseAsEarly(): void {
    this.#options.say(TOO_EARLY, 'notice');
  }

  /** The owner has moved on, with a command or `/stop`, so no reply to a closed prompt is still on its way. */
  expectNoLateAnswer(): void {
    this.#crossingUntil = 0;
    if (this.#entries.length === 0) this.#memory.set('secret', false);
  }

  /** Ends the prompts of one kind, or all. In reverse order, so that no queued prompt is shown meanwhile. */
  endAll(kind?: Entry['kind']): void {
    for (const entry of this.#entries.toReversed()) if (!kind || entry.kind === kind) entry.end('unavailable');
  }

  /** No allowance for clock skew: a rejected reply can be sent again, but a misrouted one can leak a secret. */
  #couldHaveSeen({ deliveredAt = Infinity }: Entry, writtenAt: number): boolean {
    return Math.min(writtenAt, this.#clock.now()) >= Math.max(deliveredAt, this.#crossingUntil);
  }

  #show({ kind, markdown, media, messageId }: Prompt<unknown>, entry: Entry, signal: AbortSignal): void {
    const onShown = (): void => {
      entry.hasGoneOut = true;
      if (kind !== 'plain') this.#memory.set(kind, true);
    };
    const onPresented = (isDelivered: boolean): void => {
      if (isDelivered) entry.deliveredAt = this.#clock.now();
      else entry.end('unavailable');
    };
    if (this.#options.present) {
      void this.#options.present({ markdown, media, messageId, onShown }, signal).then(onPresented);
    } else {
      onShown();
      onPresented(true);
      this.#options.say(markdown, 'notice');
    }
  }
}
