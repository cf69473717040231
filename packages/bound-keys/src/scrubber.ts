import { byteSpellingsOf, textSpellingsOf } from '@plugyard/secrets-store/spellings';
import { asBytes } from './headers.js';
import type { BoundKey } from './placeholder.js';

/** Scrubs one body, whose chunks may split a key. */
export interface ScrubStream {
  /** Holds back an end of the chunk that could be the start of a key, unless `isLast`. */
  write(chunk: Buffer, isLast?: boolean): Buffer;
}

/** Whether bytes are held back depends on no more of a key than this, so that stalls cannot be used to guess the rest. */
const LEAD_LENGTH = 4;

/** Puts the placeholders back where a server repeats keys, in the spellings that programs commonly print. */
export class Scrubber {
  /** Whether each replacement is as long as what it replaces, so that a `Content-Length` stays true. */
  readonly keepsLength: boolean;
  readonly #replacements = new Map<string, string>();
  readonly #anySpelling: RegExp;
  readonly #leads: { lead: string; length: number }[];

  constructor(keys: readonly BoundKey[]) {
    for (const { key, placeholder } of keys) {
      const encoded = byteSpellingsOf(placeholder);
      byteSpellingsOf(key).forEach((spelling, index) => this.#replacements.set(spelling, encoded[index] ?? ''));
      // Most servers read a header as Latin-1, and repeat what they have read.
      for (const spelling of [key, asBytes(key)].flatMap(textSpellingsOf))
        this.#replacements.set(asBytes(spelling), placeholder);
    }
    const spellings = [...this.#replacements.keys()].sort((a, b) => b.length - a.length);
    this.#anySpelling = new RegExp(spellings.map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|'), 'g');
    this.#leads = spellings.map((text) => ({ lead: text.slice(0, LEAD_LENGTH), length: text.length }));
    this.keepsLength = [...this.#replacements].every(([from, to]) => from.length === to.length);
  }

  /** `bytes` has one byte to a character. */
  text(bytes: string): string {
    return bytes.replace(this.#anySpelling, (found) => this.#replacements.get(found) ?? '');
  }

  stream(): ScrubStream {
    let held = '';
    return {
      write: (chunk, isLast = false) => {
        const bytes = held + chunk.toString('latin1');
        const clean = this.text(bytes);
        const end = isLast ? clean.length : this.#safeEnd(clean);
        const isUntouched = held === '' && clean === bytes;
        held = clean.slice(end);
        return isUntouched ? chunk.subarray(0, end) : Buffer.from(clean.slice(0, end), 'latin1');
      },
    };
  }

  /** No key has a line break, so a finished line or event is never held. */
  #safeEnd(bytes: string): number {
    const lineStart = bytes.lastIndexOf('\n') + 1;
    let end = bytes.length;
    for (const { lead, length } of this.#leads) {
      for (let start = Math.max(lineStart, bytes.length - length + 1); start < end; start++)
        if (bytes[start] === lead[0] && lead.startsWith(bytes.slice(start, start + LEAD_LENGTH))) end = start;
    }
    return end;
  }
}
