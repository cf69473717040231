import { type Attachment, type Clock, formatBytes, truncate } from '@plugyard/core';
import type { FilePart, TextPart, UserModelMessage } from 'ai';
import type { ProviderError } from './failures.js';
import { modelName, type Provider } from './provider.js';

const MAX_FILE_BYTES = 20_000_000;
const MAX_TEXT_LENGTH = 100_000;
/** A local server can be given another model under the same name. */
const REMEMBERED_MS = 24 * 3600_000;

export type MediaKind = 'pdf' | 'image';

/** The kinds of file that each model has rejected. No server announces what it supports. */
export class MediaSupport {
  readonly #clock: Pick<Clock, 'now'>;
  readonly #refusedAt = new Map<string, number>();

  constructor(clock: Pick<Clock, 'now'>) {
    this.#clock = clock;
  }

  unsupportedBy(provider: Provider): MediaKind[] {
    const since = this.#clock.now() - REMEMBERED_MS;
    return (['pdf', 'image'] as const).filter((kind) => (this.#refusedAt.get(keyOf(provider, kind)) ?? since) > since);
  }

  /** Call it once the same request has worked without that kind. One broken file says nothing about the model. */
  remember(provider: Provider, kind: MediaKind, { message }: ProviderError): void {
    if (/image.format|formats|decod|pars|corrupt|valid image|large|size|exceed/i.test(message)) return;
    this.#refusedAt.set(keyOf(provider, kind), this.#clock.now());
  }
}

/** Which of the kinds that were sent may be why the server refused. */
export function suspectKind({ status, message }: ProviderError, sent: MediaKind[]): MediaKind | undefined {
  const isAboutImages = /image|vision|multi.?modal/i.test(message);
  // llama.cpp and Ollama answer an image with 500, and OpenRouter with 404.
  if (!isAboutImages && ![400, 413, 415, 422].includes(status ?? 0)) return undefined;
  if (status === undefined || status === 401 || status === 429) return undefined;
  const order: MediaKind[] = isAboutImages ? ['image', 'pdf'] : ['pdf', 'image'];
  return order.find((kind) => sent.includes(kind));
}

export function kindOf({ mimeType, bytes }: Attachment): MediaKind | undefined {
  if (bytes.length > MAX_FILE_BYTES) return undefined;
  if (/^image\/(png|jpeg|webp|gif)$/.test(mimeType)) return 'image';
  return mimeType === 'application/pdf' ? 'pdf' : undefined;
}

/** `text` with its files, and a note in place of each that the model cannot be shown. */
export function withFiles(text: string, files: Attachment[], refused: ReadonlySet<MediaKind>): UserModelMessage {
  const parts = [{ type: 'text' as const, text }, ...files.map((file) => toPart(file, refused))];
  const texts = parts.filter((part) => part.type === 'text').map((part) => part.text);
  const all = texts.filter(Boolean).join('\n\n');
  const shown = parts.filter((part) => part.type === 'file');
  // A text-only server may refuse a list of parts, even if all of them are text.
  return { role: 'user', content: shown.length === 0 ? all : [{ type: 'text', text: all }, ...shown] };
}

function toPart(file: Attachment, refused: ReadonlySet<MediaKind>): TextPart | FilePart {
  const { name, mimeType, bytes } = file;
  const kind = kindOf(file);
  if (kind && !refused.has(kind)) return { type: 'file', mediaType: mimeType, filename: name, data: bytes };
  const leftOut = (why: string): TextPart => ({ type: 'text', text: `[${name} was left out: ${why}.]` });
  if (kind) return leftOut(`this model did not accept the ${kind === 'pdf' ? 'PDF' : 'image'}`);
  if (bytes.length > MAX_FILE_BYTES) return leftOut(`it is larger than ${formatBytes(MAX_FILE_BYTES)}`);
  if (!/^text\/|[/+](json|xml|yaml)$/.test(mimeType)) return leftOut(`a model cannot read ${mimeType}`);
  return { type: 'text', text: `Contents of ${name}:\n${truncate(new TextDecoder().decode(bytes), MAX_TEXT_LENGTH)}` };
}

function keyOf(provider: Provider, kind: MediaKind): string {
  return `${provider.baseUrl} ${modelName(provider)} ${kind}`;
}
