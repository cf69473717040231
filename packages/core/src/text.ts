import { tryOr } from './errors.js';
import { stringifyJson } from './exact-json.js';

const HASH_LENGTH = 6;

/**
 * Cuts `text` to at most `maxLength` UTF-16 units, ellipsis included, and never inside a surrogate pair.
 * Whatever cuts a plugin's text must leave such an ellipsis: it is where masking looks for a piece of a secret.
 */
export function truncate(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** Drops a byte-order mark. Undefined if the bytes are not UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  return tryOr(undefined, () => new TextDecoder('utf-8', { fatal: true }).decode(bytes));
}

/** Such as `512 B`, `1.5 kB` or `400 MB`. */
export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${units[power]}`;
}

/** For a command that the owner may paste: quotes `text` for a POSIX shell, unless it needs none. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A value as a message shows it: as JSON, on one line and short. */
export function quote(value: unknown): string {
  return truncate(stringifyJson(value), 100);
}

/** Joins the parts that are present with blank lines. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** Cuts `name` as far as needed to end it with a hash of `original`, which keeps shortened names distinct. Node only. */
export function withHash(name: string, maxLength: number, original: string): string {
  const digest = process.getBuiltinModule('node:crypto').createHash('sha256').update(original).digest('hex');
  return `${name.slice(0, maxLength - HASH_LENGTH - 1)}_${digest.slice(0, HASH_LENGTH)}`;
}

/** Replaces Unicode's direction marks, which can make a line read as something else. By default each is escaped. */
export function replaceDirectionMarks(text: string, replacement?: string): string {
  return text.replace(/\p{Bidi_Control}/gu, (mark) => replacement ?? unicodeEscape(mark));
}

/** Such as `\u001b`, for one UTF-16 unit. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Whether each word of `text` occurs in one of `fields`, in any letter case. */
export function hasWords(text: string | undefined, ...fields: (string | undefined)[]): boolean {
  if (!text) return true;
  const searched = fields.join(' ').toLowerCase();
  return text
    .toLowerCase()
    .split(/\s+/)
    .every((word) => searched.includes(word));
}
