import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { type Commands, Conversation, type ConversationOptions } from '@plugyard/channel-bridge';
import { type Agent, type Clock, deferred, PlugyardError, untilAborted } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import type { ChatEvent } from './api.js';

/** The name of this chat in the call log. */
export const TERMINAL = 'terminal';

type Listener = (event: ChatEvent) => void;
type Prompt = Parameters<NonNullable<ConversationOptions['present']>>[0];

interface TerminalOptions {
  createAgent: () => Agent;
  commands: Commands;
  assets: Host['assets'];
  clock: Clock;
  onError: (error: unknown) => void;
}

/** The conversation behind `plugyard chat`. It exists while a client has it open, and its history is stored. */
export class Terminal {
  conversation: Conversation | undefined;
  readonly #options: TerminalOptions;
  readonly #listeners = new Set<Listener>();
  readonly #closed = deferred();
  #question: (ChatEvent & { type: 'question' }) | undefined;

  constructor(options: TerminalOptions) {
    this.#options = options;
  }

  /** Resolves when `signal` fires or `close` is called. */
  async open(listener: Listener, signal: AbortSignal): Promise<void> {
    this.conversation ??= this.#converse();
    this.#listeners.add(listener);
    listener({ type: 'ready' });
    if (this.#question) listener(this.#question);
    await untilAborted(this.#closed.promise, signal).catch(() => undefined);
    this.#listeners.delete(listener);
    if (this.#listeners.size === 0) await this.#end();
  }

  send(text: string, id: string, seenQuestion?: string | null): void {
    if (!this.conversation) {
      throw new PlugyardError('NOT_FOUND', 'The chat is not open.', {
        hint: 'Call chat.open first, and keep reading it.',
      });
    }
    const isUnseen = seenQuestion !== undefined && seenQuestion !== this.#question?.id;
    void this.conversation
      .receive({ id, text, writtenAt: isUnseen ? 0 : undefined })
      .then(() => this.show({ type: 'handled', id }));
  }

  show(event: ChatEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  close(): Promise<void> {
    this.#closed.resolve();
    return this.#end();
  }

  async #end(): Promise<void> {
    const { conversation } = this;
    this.conversation = undefined;
    await conversation?.close();
  }

  #converse(): Conversation {
    const { createAgent, commands, clock, onError } = this.#options;
    return new Conversation({
      id: TERMINAL,
      agent: createAgent(),
      commands,
      clock,
      say: (markdown, kind) => kind === 'notice' && this.show({ type: 'notice', markdown }),
      sendAssets: (assets) => this.show({ type: 'assets', assets }),
      onEvent: (event) => this.show(event.type === 'text' ? event : { type: 'tool', name: event.tool.name }),
      present: (prompt, signal) =>
        this.#present(prompt, signal).then(
          () => true,
          (error: unknown) => (onError(error), false),
        ),
    });
  }

  /** A terminal cannot show a picture, so it is kept as an asset while the question is open. */
  async #present({ markdown, media, messageId, onShown }: Prompt, closed: AbortSignal): Promise<void> {
    const { assets, onError } = this.#options;
    const picture = media && (await assets.addBytes(Readable.from([media.bytes]), { name: media.name }));
    const discard = (): void => void (picture && assets.remove(picture.id).catch(onError));
    if (closed.aborted) return discard();
    if (picture) this.show({ type: 'assets', assets: [picture] });
    const isSecret = this.conversation?.wantsSecret ?? false;
    this.#question = { type: 'question', id: randomUUID(), messageId, markdown, isSecret };
    closed.addEventListener('abort', () => {
      this.#question = undefined;
      this.show({ type: 'question-closed' });
      discard();
    });
    onShown();
    this.show(this.#question);
  }
}
