import { type Attachment, decodeUtf8, formatBytes, truncate } from '@plugyard/core';
import type { FilePart, TextPart, UserModelMessage } from 'ai';
import type { Quirk } from './quirks.js';

const MAX_FILE_BYTES = 20_000_000;
const MAX_TEXT_LENGTH = 100_000;
const ENCODING_OF_MARK = new Map([
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
]);

export type MediaKind = 'pdf' | 'image';

export function kindOf({ mimeType, bytes }: Attachment): MediaKind | undefined {
  if (bytes.length > MAX_FILE_BYTES) return undefined;
  if (/^image\/(png|jpeg|webp|gif)$/.test(mimeType)) return 'image';
  return mimeType === 'application/pdf' ? 'pdf' : undefined;
}

/** `text` with its files, and a note in place of each that the model cannot be shown. */
export function withFiles(text: string, files: Attachment[], quirks: ReadonlySet<Quirk>): UserModelMessage {
  const parts = [{ type: 'text' as const, text }, ...files.map((file) => toPart(file, quirks))];
  const texts = parts.filter((part) => part.type === 'text').map((part) => part.text);
  const all = texts.filter(Boolean).join('\n\n').toWellFormed();
  const shown = parts.filter((part) => part.type === 'file');
  // A text-only server may refuse a list of parts, even if all of them are text.
  return { role: 'user', content: shown.length === 0 ? all : [{ type: 'text', text: all }, ...shown] };
}

function toPart(file: Attachment, quirks: ReadonlySet<Quirk>): TextPart | FilePart {
  const { name, mimeType, bytes } = file;
  const kind = kindOf(file);
  if (kind && !quirks.has(`no-${kind}`)) return { type: 'file', mediaType: mimeType, filename: name, data: bytes };
  const leftOut = (why: string): TextPart => ({ type: 'text', text: `[The content of ${name} was left out: ${why}.]` });
  if (kind) return leftOut(`this model did not accept the ${kind === 'pdf' ? 'PDF' : 'image'}`);
  if (bytes.length > MAX_FILE_BYTES) return leftOut(`it is larger than ${formatBytes(MAX_FILE_BYTES)}`);
  const content = textOf(file);
  if (content === undefined) return leftOut(`a model cannot read ${mimeType}`);
  return { type: 'text', text: `Contents of ${name}:\n${truncate(content, MAX_TEXT_LENGTH)}` };
}

/** The bytes decide what is text. The type cannot: `.py` has none, and `.ts` has a video's. */
function textOf({ mimeType, bytes }: Attachment): string | undefined {
  const utf16 = ENCODING_OF_MARK.get(Buffer.from(bytes.subarray(0, 2)).toString('hex'));
  const isLabelled = /^text\/|[/+](json|xml|yaml|x-subrip)$/.test(mimeType);
  const text = utf16
    ? new TextDecoder(utf16).decode(bytes)
    : (decodeUtf8(bytes) ?? (isLabelled ? new TextDecoder('windows-1252').decode(bytes) : undefined));
  return text?.includes('\0') ? undefined : text;
}
