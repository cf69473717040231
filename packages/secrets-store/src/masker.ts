import { isJsonNumber } from '@plugyard/core';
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

const NOTHING_TO_MASK: Masker = { text: (text) => text, json: (value) => value };

/** Masks each of `secrets` that has 8 characters or more, also where it is JSON-escaped, URL-encoded or in base64. */
export function createMasker(secrets: Iterable<string>): Masker {
  const spellings = [...new Set([...secrets].flatMap(spellingsOf))];
  if (spellings.length === 0) return NOTHING_TO_MASK;
  const shortest = spellings.reduce((length, spelling) => Math.min(length, spelling.length), Infinity);
  const hasNumericSecret = spellings.some((spelling) => /^[\d.-]+$/.test(spelling));

  function maskText(text: string): string {
    return text.length < shortest ? text : cover(text, findSpans(text, spellings));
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

interface Span {
  start: number;
  end: number;
}

/** Finds all before anything is replaced, since masking one secret could otherwise hide the start of another. */
function findSpans(text: string, spellings: string[]): Span[] {
  const spans: Span[] = [];
  for (const spelling of spellings) {
    let last: Span | undefined;
    for (let start = text.indexOf(spelling); start !== -1; start = text.indexOf(spelling, start + 1)) {
      if (!last || start >= last.end) {
        last = { start, end: start };
        spans.push(last);
      }
      last.end = start + spelling.length;
    }
  }
  return spans;
}

function cover(text: string, spans: Span[]): string {
  if (spans.length === 0) return text;
  let masked = '';
  let coveredTo = 0;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= coveredTo) masked += text.slice(coveredTo, start) + MASK;
    coveredTo = Math.max(coveredTo, end);
  }
  return masked + text.slice(coveredTo);
}
