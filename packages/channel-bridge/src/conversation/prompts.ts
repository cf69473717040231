import { type Attachment, type Clock, deferred } from '@plugyard/core';
import type { Memory } from './memory.js';
import { bareAnswer } from './phrases.js';
import type { ConversationOptions } from './types.js';

/** A phone stamps messages in whole seconds, by a clock that is not ours. */
const CLOCK_SLACK_MS = 5000;

export interface Prompt<T> {
  kind: 'approval' | 'secret' | 'plain';
  markdown: string;
  media?: Attachment;
  timeoutMs: number;
  /** Whether a message that comes before the prompt has gone out answers it. */
  takesTypeAhead?: boolean;
  /** `undefined` for a message that is no answer. */
  read(text: string): T | undefined;
  /** Said if the owner has seen the prompt, and it expires or is withdrawn. */
  farewells?: { expired?: string; withdrawn?: string };
}

export type Outcome<T> = { status: 'answered'; answer: T } | { status: Unanswered };
type Unanswered = 'expired' | 'withdrawn' | 'unavailable';

interface Entry {
  kind: Prompt<unknown>['kind'];
  takesTypeAhead?: boolean;
  shownAt?: number;
  show(): void;
  answer(text: string): boolean;
  end(status: Unanswered): void;
}

/** What one chat asks of the owner. Prompts are shown one at a time, so that a reply can mean only one of them. */
export class Prompts {
  readonly #options: ConversationOptions;
  readonly #memory: Memory;
  readonly #clock: Clock;
  readonly #entries: Entry[] = [];

  constructor(options: ConversationOptions, memory: Memory, clock: Clock) {
    this.#options = options;
    this.#memory = memory;
    this.#clock = clock;
  }

  get isEmpty(): boolean {
    return this.#entries.length === 0;
  }

  /** Whether the owner's next message may be meant for a question that wants a secret. */
  get wantsSecret(): boolean {
    return this.#entries.some(({ kind }) => kind === 'secret');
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
      const farewell = (status === 'expired' || status === 'withdrawn') && prompt.farewells?.[status];
      if (farewell && entry.shownAt !== undefined) this.#options.say(farewell, 'notice');
      const index = this.#entries.indexOf(entry);
      this.#entries.splice(index, 1);
      if (index === 0) this.#entries[0]?.show();
    };
    const entry: Entry = {
      kind: prompt.kind,
      takesTypeAhead: prompt.takesTypeAhead,
      show: () => this.#show(prompt, entry, open.signal),
      end: (status) => close({ status }),
      answer: (text) => {
        const answer = prompt.read(text);
        if (answer === undefined) return false;
        if (prompt.kind !== 'plain') this.#memory.set(prompt.kind, false);
        close({ status: 'answered', answer });
        return true;
      },
    };
    signal.addEventListener('abort', withdraw);
    if (this.#entries.push(entry) === 1) entry.show();
    return promise;
  }

  /** Whether a message of the owner's was an answer, in time or too late, and so is dealt with. */
  take(text: string, writtenAt = Infinity): boolean {
    const [open] = this.#entries;
    if (open?.shownAt !== undefined) {
      const isStale = open.kind === 'approval' && writtenAt < open.shownAt - CLOCK_SLACK_MS;
      if (!isStale && open.answer(text)) return true;
    }
    const wasApproval = open?.kind === 'approval' || this.#memory.take('approval');
    if (wasApproval && /^[123]$/.test(bareAnswer(text))) {
      this.#options.say('The request that you answered has expired, so your answer changed nothing.', 'notice');
      return true;
    }
    if (this.#entries.find(({ takesTypeAhead }) => takesTypeAhead)?.answer(text)) return true;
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

  /** Ends the prompts of one kind, or all. The last goes first, so that none is shown on the way. */
  endAll(kind?: Entry['kind']): void {
    for (const entry of this.#entries.toReversed()) if (!kind || entry.kind === kind) entry.end('unavailable');
  }

  #show({ kind, markdown, media }: Prompt<unknown>, entry: Entry, signal: AbortSignal): void {
    const onShown = (): void => {
      entry.shownAt = this.#clock.now();
      if (kind !== 'plain') this.#memory.set(kind, true);
    };
    if (this.#options.present) {
      void this.#options.present({ markdown, media, onShown }, signal).then((ok) => ok || entry.end('unavailable'));
    } else {
      onShown();
      this.#options.say(markdown, 'notice');
    }
  }
}
