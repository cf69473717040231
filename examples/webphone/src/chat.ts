import { mkdirSync, rmSync } from 'node:fs';
import { copyFile, stat, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { type Channel, dataPath } from 'channel-kit';
import mime from 'mime';
import { loadList, saveList } from './json-file.js';
import type { Pages } from './pages.js';
import type { ChatFile, ChatMessage } from './protocol.js';

const FILE = 'chat.json';
const MAX_MESSAGES = 500;
/** Hosts drop old messages. This is well within their limits, and longer than any question stays open. */
const MAX_STAMP_AGE_MS = 60 * 60_000;
/** What both a model and the page take as a picture. SVG can hold scripts, so it is a document. */
const PICTURE = /^image\/(png|jpeg|gif|webp)$/;

export interface Upload {
  id: string;
  text: string;
  isVoiceNote: boolean;
  /** The newest message that the page showed when this one was written. */
  lastShownId?: string;
  files: File[];
}

/** The one conversation. A message is on disk before anyone is told that it was sent. */
export class Chat {
  readonly #channel: Channel;
  readonly #pages: Pages;
  readonly #ownerId: string;
  #messages = loadList<ChatMessage>(FILE);

  constructor(channel: Channel, pages: Pages, ownerId: string) {
    this.#channel = channel;
    this.#pages = pages;
    this.#ownerId = ownerId;
    mkdirSync(dataPath('files'), { recursive: true });
  }

  get messages(): ChatMessage[] {
    return this.#messages;
  }

  /** Only files of the history have a path, so an id from a request cannot name another. */
  findFile(id: string): string | undefined {
    return this.#messages.some(({ files }) => files.some((file) => file.id === id)) ? pathOf(id) : undefined;
  }

  /** From the owner. A page repeats an upload until it hears back, so the same id may come again. */
  async receive({ id, text, isVoiceNote, lastShownId, files }: Upload): Promise<void> {
    const stored = await Promise.all(files.map((file) => store(file, isVoiceNote)));
    if (this.#messages.some((message) => message.id === id)) return stored.forEach(remove);
    const writtenAt = this.#shownUntil(lastShownId);
    const message: ChatMessage = { id, from: 'owner', text, files: stored, at: Date.now(), writtenAt };
    this.#add(message);
    void this.#deliver(message);
  }

  /** From the agent. */
  async send(chatId: string, text: string, path?: string): Promise<{ id: string }> {
    if (chatId !== this.#ownerId) throw new Error(`There is no chat ${chatId}. The only one is the owner's.`);
    const id = crypto.randomUUID();
    this.#add({ id, from: 'agent', text, files: path ? [await copyIn(path)] : [], at: Date.now() });
    return { id };
  }

  /** A host that died may have read a message without keeping it, so the unanswered ones go again too. */
  redeliver(): void {
    const lastReply = this.#messages.findLastIndex(({ from }) => from === 'agent');
    for (const [index, message] of this.#messages.entries()) {
      if (message.from === 'owner' && (!message.isDelivered || index > lastReply)) void this.#deliver(message);
    }
  }

  /**
   * A host takes a message as the answer to a question that it sent before the message's timestamp. So that lies before
   * the first message of the agent's that the page had not shown, however long the page was offline.
   */
  #shownUntil(lastShownId: string | undefined): number {
    const unshown = this.#messages.slice(this.#messages.findIndex(({ id }) => id === lastShownId) + 1);
    const missed = unshown.find(({ from }) => from === 'agent');
    return missed ? missed.at - 1 : Date.now();
  }

  async #deliver(message: ChatMessage): Promise<void> {
    // One that was never read must not be dropped for having waited.
    const oldestStamp = (message.isDelivered ? message.at : Date.now()) - MAX_STAMP_AGE_MS;
    const wasRead = await this.#channel.deliver({
      id: message.id,
      chatId: this.#ownerId,
      senderId: this.#ownerId,
      text: message.text,
      attachments: message.files.map(({ id, kind, mime, name }) => ({ kind, mime, name, path: pathOf(id) })),
      timestamp: Math.max(message.writtenAt ?? message.at, oldestStamp),
    });
    if (!wasRead || message.isDelivered) return;
    message.isDelivered = true;
    saveList(FILE, this.#messages);
    this.#pages.tell({ type: 'message', message });
  }

  #add(message: ChatMessage): void {
    const all = [...this.#messages, message];
    const kept = all.slice(-MAX_MESSAGES);
    saveList(FILE, kept);
    this.#messages = kept;
    for (const dropped of all.slice(0, -MAX_MESSAGES)) dropped.files.forEach(remove);
    this.#pages.tell({ type: 'message', message });
  }
}

async function store(upload: File, isVoiceNote: boolean): Promise<ChatFile> {
  const file = describe(upload.name, upload.size, isVoiceNote ? upload.type.split(';')[0] : undefined);
  await writeFile(pathOf(file.id), upload.stream());
  return isVoiceNote ? { ...file, kind: 'voice' } : file;
}

/** The host's file may be gone as soon as its request is answered. */
async function copyIn(path: string): Promise<ChatFile> {
  const file = describe(basename(path), (await stat(path)).size);
  await copyFile(path, pathOf(file.id));
  return file;
}

function describe(name: string, size: number, type = mime.getType(name) ?? 'application/octet-stream'): ChatFile {
  const kind = PICTURE.test(type) ? 'image' : type.startsWith('audio/') ? 'audio' : 'document';
  // Transcribers tell the format by the extension.
  const extension = /\.[a-z0-9]{1,8}$/.exec(name.toLowerCase())?.[0] ?? '';
  return { id: crypto.randomUUID() + extension, kind, name, mime: type, size };
}

function remove({ id }: ChatFile): void {
  rmSync(pathOf(id), { force: true });
}

function pathOf(id: string): string {
  return dataPath('files', id);
}
