import { tryOr } from './errors.js';
import { conversions, ExactNumber } from './exact-number.js';
import { copyJson, findInJson, type Json } from './json.js';

// JSON in which every number keeps its digits. The built-in parser and serializer do the work: a number that they
// would change passes through them as a placeholder, which is a string of a random prefix and the digits.

const PREFIX = `#${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}:`;
const PLACEHOLDER = new RegExp(`"${PREFIX}([\\d.eE+-]+)"`, 'g');
/** A double holds any number that is written with this many characters and no exponent. */
const SAFE_LENGTH = 15;
/**
 * Text without a match has no number of over six digits or with an exponent past 9, and so none to escape. Spelt out,
 * since V8 then searches a megabyte in strides, which it does not for `{7}`.
 */
const LONG_NUMBER_OR_EXPONENT = /[\d.][\d.][\d.][\d.][\d.][\d.][\d.]|[eE][+-]?\d\d/;
const [QUOTE, PLUS, MINUS, DOT, ZERO, NINE, CAPITAL_E, BACKSLASH, SMALL_E] = [34, 43, 45, 46, 48, 57, 69, 92, 101];

/** `JSON.parse`, but a number that a double cannot hold becomes an `ExactNumber`. */
export function parseJson<T = Json>(text: string): T {
  // The text is always parsed as it was given, so that a syntax error has its true position.
  const value = JSON.parse(text) as T;
  const escaped = escapeNumbersInText(text);
  return escaped === text ? value : restoreNumbers(JSON.parse(escaped) as T);
}

/** Gives `undefined` for text that is not JSON. */
export function tryParseJson(text: string): Json | undefined {
  return tryOr(undefined, () => parseJson(text));
}

/** `JSON.stringify`, but an `ExactNumber` or a `bigint` is written as a number with all of its digits. */
export function stringifyJson(value: unknown, indent?: number): string {
  const before = conversions.count;
  try {
    const json = JSON.stringify(value, null, indent);
    if (conversions.count === before) return json;
  } catch {
    // The cause may be a bigint. Any other is thrown again below.
  }
  return restoreNumbersInText(JSON.stringify(value, replaceNumber, indent));
}

/** Text as it is, null as nothing, and any other value as JSON. */
export function asText(value: Json): string {
  if (value === null) return '';
  return typeof value === 'string' ? value : stringifyJson(value);
}

/** What `stringifyJson` writes, true for its first `length` characters only: a longer string is not read to its end. */
export function startOfJson(value: Json, length: number): string {
  const isLong = (leaf: unknown): leaf is string => typeof leaf === 'string' && leaf.length > length;
  const cut = (leaf: unknown): unknown => (isLong(leaf) ? leaf.slice(0, length + 1) : leaf);
  return stringifyJson(findInJson(value, isLong) ? copyJson(value, cut) : value);
}

/** The first `ExactNumber` in JSON data. */
export function findExactNumber(value: unknown): ExactNumber | undefined {
  return findInJson(value, (member) => member instanceof ExactNumber);
}

/** For a receiver that has only doubles: JSON data with each `ExactNumber` replaced by what its `toJSON` gives. */
export function withoutExactNumbers<T>(value: T): T {
  return findExactNumber(value)
    ? copyJson(value, (leaf) => (leaf instanceof ExactNumber ? leaf.toJSON() : leaf))
    : value;
}

/** Prepares JSON data for a library that calls `JSON.stringify`. Pass what it writes to `restoreNumbersInText`. */
export function escapeNumbers<T>(value: T): T {
  return findExactNumber(value) ? copyJson(value, toPlaceholder) : value;
}

export function restoreNumbersInText(json: string): string {
  return json.includes(PREFIX) ? json.replace(PLACEHOLDER, '$1') : json;
}

/** Prepares whole lines of JSON for a library that calls `JSON.parse`. Pass what it reads to `restoreNumbers`. */
export function escapeNumbersInText(json: string): string {
  if (!LONG_NUMBER_OR_EXPONENT.test(json)) return json;
  let escaped = '';
  let copiedTo = 0;
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(json, at);
    if (code !== MINUS && !isDigit(code)) continue;

    const start = at;
    let hasExponent = false;
    for (let next = json.charCodeAt(at + 1); ; next = json.charCodeAt(++at + 1)) {
      if (next === SMALL_E || next === CAPITAL_E) hasExponent = true;
      else if (!isDigit(next) && next !== DOT && next !== PLUS && next !== MINUS) break;
    }
    if (at - start < SAFE_LENGTH && !hasExponent) continue;
    const token = json.slice(start, at + 1);
    if (!(ExactNumber.read(token) instanceof ExactNumber)) continue;
    escaped += `${json.slice(copiedTo, start)}"${PREFIX}${token}"`;
    copiedTo = at + 1;
  }
  return copiedTo === 0 ? json : escaped + json.slice(copiedTo);
}

export function restoreNumbers<T>(value: T): T {
  if (!findInJson(value, isPlaceholder)) return value;
  return copyJson(value, (leaf) =>
    isPlaceholder(leaf) ? (ExactNumber.read(leaf.slice(PREFIX.length)) ?? leaf) : leaf,
  );
}

function isPlaceholder(value: unknown): value is string {
  return typeof value === 'string' && value.startsWith(PREFIX);
}

function toPlaceholder(value: unknown): unknown {
  return value instanceof ExactNumber || typeof value === 'bigint' ? PREFIX + value.toString() : value;
}

/** A replacer is given what `toJSON` returned, so it takes the number itself from its holder. */
function replaceNumber(this: Record<string, unknown>, key: string, value: unknown): unknown {
  return toPlaceholder(this[key] instanceof ExactNumber ? this[key] : value);
}

/** `indexOf` crosses megabytes of base64 far faster than a loop or a pattern does. */
function closingQuote(json: string, opening: number): number {
  for (let at = json.indexOf('"', opening + 1); at !== -1; at = json.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (json.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return json.length;
}

function isDigit(code: number): boolean {
  return code >= ZERO && code <= NINE;
}
