import {
  type ApprovalAnswer,
  type ApprovalRequest,
  type Asset,
  abortWith,
  type OwnerAnswer,
  type OwnerQuestion,
  type RecordStore,
} from '@plugyard/core';
import type { Bridge } from '@plugyard/channel-bridge';
import type { NamedApprover } from '../approval-queue.js';
import type { ChatHub } from './hub.js';
import { TERMINAL } from './terminal.js';

const UNTOLD_KEY = 'untold';
export const MAX_UNTOLD = 20;

interface Place {
  name: string;
  chat: Pick<Bridge, 'askApproval' | 'askQuestion'>;
}

/** Reaches the owner wherever they are: in an open terminal chat, and on each channel that is connected. */
export class Owner implements NamedApprover {
  readonly #hub: ChatHub;

  constructor(hub: ChatHub) {
    this.#hub = hub;
  }

  /** Rejects when no chat gives an answer, which leaves the request on the desk. */
  ask(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalAnswer> {
    return Promise.any(
      this.#places().map(async ({ name, chat }) => {
        const decision = await chat.askApproval(request, signal);
        return decision ? { decision, by: name } : Promise.reject(new Error('No answer.'));
      }),
    );
  }

  /** The first answer withdraws the question from the other chats. */
  async askQuestion(question: OwnerQuestion, signal: AbortSignal): Promise<OwnerAnswer> {
    const over = new AbortController();
    const unlink = abortWith(over, signal);
    const asked = this.#places().map(async ({ chat }) => {
      const answer = await chat.askQuestion(question, over.signal);
      return answer.status === 'unavailable' ? Promise.reject(new Error('No answer.')) : answer;
    });
    const answer = await Promise.any(asked).catch((): OwnerAnswer => ({ status: 'unavailable' }));
    unlink();
    over.abort();
    return answer;
  }

  /** With nobody to hear it, it waits for the next terminal chat. */
  tell(markdown: string, assets: Asset[] = []): void {
    const { terminal } = this.#hub;
    const bridges = this.#connected();
    for (const bridge of bridges) bridge.tellOwner(markdown, assets);
    if (markdown) terminal.show({ type: 'notice', markdown });
    if (assets.length > 0) terminal.show({ type: 'assets', assets });
    if (bridges.length > 0 || terminal.conversation || !markdown) return;
    const untold = this.#records.get<string[]>(UNTOLD_KEY) ?? [];
    this.#records.write({ [UNTOLD_KEY]: [...untold, markdown].slice(-MAX_UNTOLD) });
  }

  takeUntold(): string[] {
    const untold = this.#records.get<string[]>(UNTOLD_KEY);
    if (untold) this.#records.write({ [UNTOLD_KEY]: undefined });
    return untold ?? [];
  }

  get #records(): RecordStore {
    return this.#hub.parts.host.records('chat');
  }

  #places(): Place[] {
    const { conversation } = this.#hub.terminal;
    const channels = this.#connected().map((bridge) => ({ name: bridge.id, chat: bridge }));
    return [...(conversation ? [{ name: TERMINAL, chat: conversation }] : []), ...channels];
  }

  #connected(): Bridge[] {
    const bridges = this.#hub.channels.all().map(({ bridge }) => bridge);
    return bridges.filter((bridge) => bridge.type !== 'desktop' && bridge.info().status.state === 'connected');
  }
}
