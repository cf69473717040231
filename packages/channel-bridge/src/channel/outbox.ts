import { type Asset, type Attachment, type ErrorInfo, formatBytes, PlugyardError, toErrorInfo } from '@plugyard/core';
import type { ShownPrompt } from '../conversation/types.js';
import type { Deps } from '../options.js';
import { splitMessage } from '../text/split.js';
import { toWhatsApp } from '../text/whatsapp.js';
import type { Drops } from './drops.js';
import { type Journal, keysAfter } from './journal.js';
import type { Link } from './link.js';

const MAX_MESSAGE_LENGTH = 4000;
const MAX_FILE_BYTES = 100 * 2 ** 20;
const RETRY_DELAYS_MS = [1000, 5000, 30_000, 60_000, 120_000, 300_000];
const LINK_CHECK_MS = 3_600_000;

type Content = { text: string } | { file: Asset | Attachment };
type Row = Content & { chatId: string };

/** Sends to each chat in order, and while the link is up. Replies are stored until the plugin has accepted them. */
export class Outbox {
  unsent = 0;
  /** How many parts of prompts the plugin has yet to confirm. */
  unconfirmedPrompts = 0;
  readonly #deps: Deps;
  readonly #journal: Journal;
  readonly #link: Link;
  readonly #drops: Drops;
  readonly #closing: AbortSignal;
  readonly #nextKey: () => string;
  /** The last delivery of each chat that has one under way. */
  readonly #tails = new Map<string, Promise<unknown>>();

  constructor(deps: Deps, parts: { journal: Journal; link: Link; drops: Drops; closing: AbortSignal }) {
    this.#deps = deps;
    this.#journal = parts.journal;
    this.#link = parts.link;
    this.#drops = parts.drops;
    this.#closing = parts.closing;
    const rows = deps.records.list<Row>('out/');
    this.#nextKey = keysAfter('out/', rows.at(-1)?.[0]);
    for (const [key, row] of rows) this.#queueRow(key, row);
  }

  say(chatId: string, markdown: string): void {
    for (const content of format(markdown)) this.#store({ chatId, ...content });
  }

  sendAssets(chatId: string, assets: Asset[]): void {
    for (const file of assets) this.#store({ chatId, file });
  }

  /** A prompt keeps its place among the replies, but is tried once and not stored: it would not outlive a restart. */
  present(chatId: string, { markdown, media, onShown }: ShownPrompt, signal: AbortSignal): Promise<boolean> {
    return this.#inOrder(chatId, async () => {
      for (const [index, content] of [...(media ? [{ file: media }] : []), ...format(markdown)].entries()) {
        if (!(await this.#whenUp(signal))) return false;
        if (index === 0) onShown();
        this.unconfirmedPrompts++;
        const error = await this.#attempt(chatId, content);
        this.unconfirmedPrompts--;
        if (error) return false;
      }
      return true;
    });
  }

  /** Resolves when nothing is being sent. */
  async settled(): Promise<void> {
    await Promise.all(this.#tails.values());
  }

  #store(row: Row): void {
    const key = this.#nextKey();
    this.#journal.write({ [key]: row });
    this.#queueRow(key, row);
  }

  #queueRow(key: string, row: Row): void {
    this.unsent++;
    void this.#inOrder(row.chatId, async () => {
      // This also persists that the previous message was sent, so a kill repeats at most one.
      await this.#journal.saved();
      await this.#deliver(row);
      this.#journal.write({ [key]: undefined });
      this.unsent--;
    });
  }

  async #deliver(row: Row): Promise<void> {
    for (let failures = 0; await this.#whenUp(this.#closing); failures++) {
      const error = await this.#attempt(row.chatId, row);
      if (!error) return;
      const isHopeless = error.code === 'LIMIT_EXCEEDED' || error.code === 'NOT_FOUND';
      const delayMs = RETRY_DELAYS_MS[failures];
      if (isHopeless || delayMs === undefined) {
        if (!('file' in row)) return this.#drops.count('undeliverable');
        return this.#deliver({ chatId: row.chatId, text: `I could not send ${row.file.name}. ${error.message}` });
      }
      await this.#link.next(() => this.#link.isUp, delayMs, this.#closing);
    }
  }

  /** Resolves to what went wrong, if anything did. */
  async #attempt(chatId: string, content: Content): Promise<ErrorInfo | undefined> {
    try {
      if ('file' in content) await this.#sendFile(chatId, content.file);
      else await this.#link.request('send', { chatId, text: content.text }, this.#closing);
      return undefined;
    } catch (cause) {
      const error = toErrorInfo(cause);
      if (!this.#closing.aborted) this.#deps.onEvent({ type: 'error', error });
      return error;
    }
  }

  async #sendFile(chatId: string, file: Asset | Attachment): Promise<void> {
    if ('size' in file && file.size > MAX_FILE_BYTES) {
      throw new PlugyardError(
        'LIMIT_EXCEEDED',
        `It has ${formatBytes(file.size)}, and a chat takes 100 MiB. It is asset ${file.id}.`,
      );
    }
    const staged = await this.#deps.files.stage(file);
    try {
      await this.#link.request('sendFile', { chatId, path: staged.path }, this.#closing);
    } finally {
      await staged.remove().catch((error: unknown) => this.#deps.onEvent({ type: 'error', error: toErrorInfo(error) }));
    }
  }

  /** False if `signal` fired first. */
  async #whenUp(signal: AbortSignal): Promise<boolean> {
    while (!this.#link.isUp && !signal.aborted) await this.#link.next(() => this.#link.isUp, LINK_CHECK_MS, signal);
    return !signal.aborted;
  }

  #inOrder<T>(chatId: string, delivery: () => Promise<T>): Promise<T> {
    const tail: Promise<T> = (this.#tails.get(chatId) ?? Promise.resolve()).then(delivery).finally(() => {
      if (this.#tails.get(chatId) === tail) this.#tails.delete(chatId);
    });
    this.#tails.set(chatId, tail);
    return tail;
  }
}

function format(markdown: string): Content[] {
  return splitMessage(toWhatsApp(markdown), MAX_MESSAGE_LENGTH).map((text) => ({ text }));
}
