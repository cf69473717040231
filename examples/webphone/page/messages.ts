import type { ChatFile, ChatMessage } from '../src/protocol.js';
import { byId, element, showProblem } from './dom.js';
import { parseFormatting, type Span } from './formatting.js';
import { request } from './server.js';

/** By file id. Files need the token, so they are fetched and shown from memory. */
const blobUrls = new Map<string, string>();

export function showHistory(messages: ChatMessage[]): void {
  const ids = new Set(messages.map(({ id }) => id));
  for (const shown of Array.from(byId('messages').children)) if (!ids.has(shown.id)) shown.remove();
  messages.forEach(showMessage);
}

/** Adds the message, or updates its ticks. */
export function showMessage({ id, from, text, files, at, isDelivered }: ChatMessage): void {
  const time = new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const note = from === 'agent' ? time : `${time} ${isDelivered ? '✓✓' : '✓'}`;
  const footer = document.getElementById(id)?.querySelector('footer');
  if (footer) footer.textContent = note;
  else byId('messages').append(Object.assign(bubble(from, text, files.map(fileView), note), { id }));
}

export function lastShownId(): string | undefined {
  return byId('messages').lastElementChild?.id;
}

export function showUnsent(drafts: { text: string; files: File[] }[]): void {
  const names = (files: File[]): Node[] => files.map(({ name }) => element('div', { className: 'file' }, name));
  byId('unsent').replaceChildren(...drafts.map(({ text, files }) => bubble('owner', text, names(files), 'waiting')));
}

function bubble(from: ChatMessage['from'], text: string, files: Node[], note: string): HTMLElement {
  // The agent gets the owner's text as it was typed, so that is how it is shown.
  const content = from === 'owner' ? [text] : parseFormatting(text).map(toNode);
  const body = element('div', { className: 'text', dir: 'auto' }, ...content);
  return element('li', { className: `message ${from}` }, ...files, body, element('footer', {}, note));
}

function toNode(span: Span): Node | string {
  if (typeof span === 'string') return span;
  const children = span.children.map(toNode);
  if (span.tag !== 'a') return element(span.tag, {}, ...children);
  return element('a', { href: span.children[0] as string, target: '_blank', rel: 'noreferrer' }, ...children);
}

function fileView(file: ChatFile): HTMLElement {
  if (file.kind === 'document') {
    const save = async (): Promise<void> => element('a', { href: await urlOf(file), download: file.name }).click();
    const label = `${file.name} · ${Math.ceil(file.size / 1000).toLocaleString()} kB`;
    return element('button', { className: 'file', onclick: () => save().catch(showProblem) }, label);
  }
  const media = file.kind === 'image' ? element('img', { alt: file.name }) : element('audio', { controls: true });
  urlOf(file).then((url) => (media.src = url), showProblem);
  return media;
}

async function urlOf({ id, kind, mime, name }: ChatFile): Promise<string> {
  const known = blobUrls.get(id);
  if (known) return known;
  const response = await request(`/files/${id}`);
  if (!response.ok) throw new Error(`${name} is no longer kept.`);
  // A blob has this page's origin, so a document must not get a type that a browser would run.
  const type = kind === 'document' ? 'application/octet-stream' : mime;
  const url = URL.createObjectURL(new Blob([await response.blob()], { type }));
  blobUrls.set(id, url);
  return url;
}
