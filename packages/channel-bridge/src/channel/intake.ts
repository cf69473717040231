import { type Attachment, type JsonObject, toErrorInfo } from '@plugyard/core';
import type { Message, Sender } from '../conversation/types.js';
import type { Deps } from '../options.js';
import type { Access } from './access.js';
import { isAudio, loadAttachments, readAttachment } from './attachments.js';
import type { Chats } from './chats.js';
import type { Drops } from './drops.js';
import type { Inbox } from './inbox.js';
import type { Outbox } from './outbox.js';
import { type ChannelMessage, readMessage } from './wire.js';

interface IntakeParts {
  access: Access;
  inbox: Inbox;
  chats: Chats;
  drops: Drops;
  outbox: Outbox;
}

/** Checks the plugin's incoming messages, and passes them to their conversations. */
export class Intake {
  readonly ownerFileWatchers = new Set<(file: Attachment) => void>();
  readonly #deps: Deps;
  readonly #parts: IntakeParts;
  readonly #held: JsonObject[] = [];

  constructor(deps: Deps, parts: IntakeParts) {
    this.#deps = deps;
    this.#parts = parts;
  }

  /**
   * A prompt's confirmation and the reply to it may come in one read. The confirmation passes through promises and the
   * reply does not, so the reply is held for one turn of the event loop, or it would seem to be the earlier.
   */
  receive(params: JsonObject): void {
    if (this.#parts.outbox.unconfirmedPrompts === 0 && this.#held.length === 0) this.#take(params);
    else if (this.#held.push(params) === 1) setImmediate(() => this.takeHeld());
  }

  takeHeld(): void {
    for (const params of this.#held.splice(0)) {
      try {
        this.#take(params);
      } catch (error) {
        this.#deps.onEvent({ type: 'error', error: toErrorInfo(error) });
      }
    }
  }

  #take(params: JsonObject): void {
    const { access, inbox, chats, drops } = this.#parts;
    const incoming = readMessage(params);
    if (!incoming) return drops.count('malformed');
    const { chatId, isGroup, senderId, senderPhone = senderId } = incoming;
    const sender = access.admit(incoming);
    if (typeof sender === 'string') return drops.count(sender, senderPhone);
    const refusal = incoming.text.trim() || incoming.attachments.length > 0 ? inbox.register(incoming) : 'empty';
    if (refusal) return drops.count(refusal, senderPhone);

    const message = this.#toMessage(incoming, sender);
    if (sender.isOwner && !isGroup) {
      this.#showFiles(incoming);
      if (chats.onOwnerMessage(chatId, message)) return;
    }
    void chats.get(chatId, isGroup).receive({
      ...message,
      keep: (mayBeSecret) => inbox.keep(incoming, mayBeSecret),
    });
  }

  /** Runs what the last run had not started, and reports the rest: a turn may have done half its work. */
  resume(): void {
    const { access, inbox, chats, drops } = this.#parts;
    const leftovers = inbox.takeLeftovers();
    const interrupted = new Map<string, number>();
    for (const { chatId, message } of leftovers) {
      if (!message) interrupted.set(chatId, (interrupted.get(chatId) ?? 0) + 1);
    }
    for (const [chatId, count] of interrupted) {
      const what = count === 1 ? 'your message' : `${count} of your messages`;
      chats.say(
        chatId,
        `I was interrupted before I finished with ${what}. Part of the work may be done. Send again what you still need.`,
      );
    }
    for (const { chatId, message, receipt } of leftovers) {
      const sender = message && access.admit(message);
      if (message && typeof sender === 'object') {
        void chats.get(chatId, message.isGroup).enqueue({ ...this.#toMessage(message, sender), keep: () => receipt });
        continue;
      }
      if (typeof sender === 'string') drops.count(sender);
      receipt.finish();
    }
  }

  #toMessage({ text, timestamp, attachments }: ChannelMessage, sender: Sender): Message {
    const load: Message['load'] = (signal) => loadAttachments(this.#deps, attachments, signal);
    return { text, sender, writtenAt: timestamp, ...(attachments.length > 0 && { load }) };
  }

  #showFiles({ attachments }: ChannelMessage): void {
    if (this.ownerFileWatchers.size === 0) return;
    for (const item of attachments.filter((attachment) => !isAudio(attachment))) {
      readAttachment(this.#deps, item).then(
        (file) => this.ownerFileWatchers.forEach((watcher) => watcher(file)),
        // The error is reported when the message's turn runs.
        () => undefined,
      );
    }
  }
}
