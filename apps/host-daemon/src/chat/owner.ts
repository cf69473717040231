import type { Bridge } from '@plugyard/channel-bridge';
import type { Channels } from '@plugyard/chat';
import {
  type ApprovalAnswer,
  type ApprovalRequest,
  type Asset,
  abortWith,
  type OwnerAnswer,
  type OwnerQuestion,
  type RecordStore,
} from '@plugyard/core';
import type { NamedApprover } from '../approval-queue.js';
import { TERMINAL, type Terminal } from './terminal.js';

const UNDELIVERED_KEY = 'untold';
export const MAX_UNDELIVERED = 20;

interface OpenChat {
  name: string;
  chat: Pick<Bridge, 'askApproval' | 'askQuestion'>;
}

/** Reaches the owner wherever they are: in an open terminal chat, and on each channel that is connected. */
export class Owner implements NamedApprover {
  readonly #channels: Channels;
  readonly #terminal: Terminal;
  readonly #records: RecordStore;

  constructor(channels: Channels, terminal: Terminal, records: RecordStore) {
    this.#channels = channels;
    this.#terminal = terminal;
    this.#records = records;
  }

  /** Rejects when no chat gives an answer, which leaves the request in the queue. */
  ask(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalAnswer> {
    return Promise.any(
      this.#openChats().map(async ({ name, chat }) => {
        const decision = await chat.askApproval(request, signal);
        return decision ? { decision, by: name } : Promise.reject(new Error('No answer.'));
      }),
    );
  }

  /** The first answer withdraws the question from the other chats. */
  async askQuestion(question: OwnerQuestion, signal: AbortSignal): Promise<OwnerAnswer> {
    const over = new AbortController();
    const unlink = abortWith(over, signal);
    const asked = this.#openChats().map(async ({ chat }) => {
      const answer = await chat.askQuestion(question, over.signal);
      return answer.status === 'unavailable' ? Promise.reject(new Error('No answer.')) : answer;
    });
    const answer = await Promise.any(asked).catch((): OwnerAnswer => ({ status: 'unavailable' }));
    unlink();
    over.abort();
    return answer;
  }

  /** If no chat is open, the text is stored for the next terminal chat. */
  tell(markdown: string, assets: Asset[] = []): void {
    const terminal = this.#terminal;
    const bridges = this.#connected();
    for (const bridge of bridges) bridge.tellOwner(markdown, assets);
    if (markdown) terminal.show({ type: 'notice', markdown });
    if (assets.length > 0) terminal.show({ type: 'assets', assets });
    if (bridges.length > 0 || terminal.conversation || !markdown) return;
    const undelivered = this.#records.get<string[]>(UNDELIVERED_KEY) ?? [];
    this.#records.write({ [UNDELIVERED_KEY]: [...undelivered, markdown].slice(-MAX_UNDELIVERED) });
  }

  takeUndelivered(): string[] {
    const undelivered = this.#records.get<string[]>(UNDELIVERED_KEY);
    if (undelivered) this.#records.write({ [UNDELIVERED_KEY]: undefined });
    return undelivered ?? [];
  }

  #openChats(): OpenChat[] {
    const { conversation } = this.#terminal;
    const channels = this.#connected().map((bridge) => ({ name: bridge.id, chat: bridge }));
    return [...(conversation ? [{ name: TERMINAL, chat: conversation }] : []), ...channels];
  }

  #connected(): Bridge[] {
    const bridges = this.#channels.all().map(({ bridge }) => bridge);
    return bridges.filter((bridge) => bridge.type !== 'desktop' && bridge.info().status.state === 'connected');
  }
}
