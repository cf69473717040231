import { isJsonNumber } from '@plugyard/core';
import { findPublicParts } from './signed-links.js';
import { cover, cutPieceFinder, findWhole, findWords, MIN_PIECE_LENGTH, without } from './spans.js';
import { spellingsOf } from './spellings.js';

export const MASK = '[secret]';

export interface Masker {
  text(text: string): string;
  /**
   * Masks strings and keys at any depth of plain JSON data, and never changes its argument. Whatever holds no secret
   * comes back as the same object. A number that spells a secret becomes a string.
   */
  json<T>(value: T): T;
}

/**
 * What the text is for. Each purpose masks all that the one before it does.
 * - `data` must stay exact, so only whole secrets of 8 characters or more are masked.
 * - A `message`, such as an error, may have been cut short, so a piece of a secret beside an ellipsis is masked too.
 * - A `log` need not be exact, so shorter secrets are masked too.
 */
export type MaskPurpose = 'data' | 'message' | 'log';

/** Only a log masks a shorter secret, so that a password such as `admin` spoils no result. */
const MIN_SECRET_LENGTH = 8;

const NOTHING_TO_MASK: Masker = { text: (text) => text, json: (value) => value };

/** Masks `secrets` in their common spellings, except where one is the key id or the host of a signed storage link. */
export function createMasker(secrets: Iterable<string>, purpose: MaskPurpose = 'data'): Masker {
  const values = [...secrets];
  const isLongEnough = ({ length }: string): boolean =>
    length >= (purpose === 'log' ? MIN_PIECE_LENGTH : MIN_SECRET_LENGTH);
  const spellings = [...new Set(values.filter(isLongEnough).flatMap(spellingsOf))].filter(isLongEnough);
  const words = purpose === 'log' ? values.filter((value) => value && !isLongEnough(value)) : [];
  if (spellings.length + words.length === 0) return NOTHING_TO_MASK;
  const shortest = [...spellings, ...words].reduce((least, { length }) => Math.min(least, length), Infinity);
  const hasNumericSecret = [...spellings, ...words].some((spelling) => /^[\d.-]+$/.test(spelling));
  const findCutPieces = cutPieceFinder(spellings);

  /** Finds all before anything is replaced, since masking one secret could otherwise hide the start of another. */
  function maskText(text: string): string {
    let spans = text.length < shortest ? [] : findWhole(text, spellings);
    if (purpose !== 'data') spans = spans.concat(findCutPieces(text));
    if (words.length > 0) spans = spans.concat(findWords(text, words));
    return spans.length === 0 ? text : cover(text, without(spans, findPublicParts(text)), MASK);
  }

  function maskJson(value: unknown): unknown {
    if (typeof value === 'string') return maskText(value);
    if (isJsonNumber(value)) {
      const masked = hasNumericSecret ? maskText(String(value)) : '';
      return masked.includes(MASK) ? masked : value;
    }
    if (typeof value !== 'object' || value === null) return value;
    return Array.isArray(value) ? maskArray(value) : maskObject(value);
  }

  function maskArray(items: unknown[]): unknown[] {
    const masked = items.map(maskJson);
    return masked.every((item, index) => Object.is(item, items[index])) ? items : masked;
  }

  function maskObject(object: object): object {
    const entries = Object.entries(object);
    let isChanged = false;
    for (const [index, [key, value]] of entries.entries()) {
      const [maskedKey, maskedValue] = [maskText(key), maskJson(value)];
      if (maskedKey === key && Object.is(maskedValue, value)) continue;
      // The position keeps two masked keys apart, so that neither value is lost.
      entries[index] = [maskedKey === key ? key : `${maskedKey}#${index + 1}`, maskedValue];
      isChanged = true;
    }
    return isChanged ? Object.fromEntries(entries) : object;
  }

  return { text: maskText, json: <T>(value: T) => maskJson(value) as T };
}
