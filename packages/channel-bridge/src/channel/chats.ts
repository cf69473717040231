import type { Asset } from '@plugyard/core';
import { Conversation } from '../conversation/conversation.js';
import type { Message } from '../conversation/types.js';
import type { Deps } from '../options.js';
import type { Access } from './access.js';
import type { Journal } from './journal.js';
import type { Link } from './link.js';
import type { Outbox } from './outbox.js';

/** A phone stops showing "typing" after about 25 seconds. */
const TYPING_REFRESH_MS = 10_000;
const OWNER_CHAT_KEY = 'owner-chat';

interface ChatsParts {
  journal: Journal;
  link: Link;
  outbox: Outbox;
  access: Access;
}

/** A channel's conversations, and which of them is the owner's own. */
export class Chats {
  readonly #deps: Deps;
  readonly #parts: ChatsParts;
  readonly #conversations = new Map<string, Conversation>();
  /** The chat at the owner's number, if we wrote there first. The owner's replies may come under another id. */
  #guessed: Conversation | undefined;

  constructor(deps: Deps, parts: ChatsParts) {
    this.#deps = deps;
    this.#parts = parts;
  }

  all(): Conversation[] {
    return [...this.#conversations.values()];
  }

  get(chatId: string, isGroup = false): Conversation {
    const conversation = this.#conversations.get(chatId) ?? this.#open(chatId, isGroup);
    this.#conversations.set(chatId, conversation);
    return conversation;
  }

  /** Where the owner last wrote in private, or else their number. `undefined` while there is no owner. */
  ownerChatId(): string | undefined {
    const { ownerPhone } = this.#parts.access;
    if (this.#deps.type === 'desktop') return this.#knownOwnerChatId() ?? 'local';
    return ownerPhone ? (this.#knownOwnerChatId() ?? `${ownerPhone}@s.whatsapp.net`) : undefined;
  }

  owner(): Conversation | undefined {
    const chatId = this.ownerChatId();
    if (chatId === undefined) return undefined;
    if (this.#knownOwnerChatId() === undefined) this.#guessed = this.get(chatId);
    return this.get(chatId);
  }

  /** The owner's chat, if a prompt can be shown there. */
  promptableChat(): Conversation | undefined {
    return this.#deps.type === 'desktop' ? undefined : this.owner();
  }

  /** Notes a private message of the owner's. True if it answered what we asked before we knew their chat's id. */
  onOwnerMessage(chatId: string, message: Message): boolean {
    const { journal, access } = this.#parts;
    if (chatId !== this.#knownOwnerChatId()) journal.write({ [OWNER_CHAT_KEY]: { phone: access.ownerPhone, chatId } });
    if (this.#guessed === this.get(chatId)) this.#guessed = undefined;
    return this.#guessed?.answer(message) ?? false;
  }

  say(chatId: string, markdown: string, assets: Asset[] = []): void {
    if (this.#deps.type === 'desktop') return this.#deps.onEvent({ type: 'relay', markdown, assets });
    this.#parts.outbox.say(chatId, markdown);
    this.#parts.outbox.sendAssets(chatId, assets);
  }

  #knownOwnerChatId(): string | undefined {
    const known = this.#parts.journal.get<{ phone: string; chatId: string }>(OWNER_CHAT_KEY);
    return known?.phone === this.#parts.access.ownerPhone ? known.chatId : undefined;
  }

  #open(chatId: string, isGroup: boolean): Conversation {
    const { id, type, agent, commands, clock } = this.#deps;
    const { journal, outbox } = this.#parts;
    const common = {
      id: `${id}:${chatId}`,
      agent,
      commands,
      clock,
      isGroup,
      records: journal,
      say: (markdown: string) => this.say(chatId, markdown),
      sendAssets: (assets: Asset[]) => this.say(chatId, '', assets),
    };
    if (type === 'desktop') return new Conversation({ ...common, approverFor: () => 'host' });
    return new Conversation({
      ...common,
      present: (prompt, signal) => outbox.present(chatId, prompt, signal),
      onBusy: () => this.#showTyping(chatId),
      approverFor: ({ isOwner }) =>
        isOwner || isGroup
          ? 'chat'
          : { ask: async (request, signal) => (await this.owner()?.askApproval(request, signal)) ?? 'deny' },
    });
  }

  #showTyping(chatId: string): () => void {
    const { link } = this.#parts;
    const send = (on: boolean): void => {
      if (link.isUp) link.request('typing', { chatId, on }).catch(() => undefined);
    };
    let cancelTimer: () => void;
    const refresh = (): void => {
      send(true);
      cancelTimer = this.#deps.clock.after(TYPING_REFRESH_MS, refresh);
    };
    refresh();
    return () => {
      cancelTimer();
      send(false);
    };
  }
}
