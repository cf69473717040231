import {
  findInJson,
  formatBytes,
  isJsonObject,
  type Json,
  type JsonObject,
  messageOf,
  parseJson,
  PlugyardError,
  stringifyJson,
} from '@plugyard/core';

/** In characters of JSON. Files go by asset. */
export const MAX_INPUT_LENGTH = 32_000_000;

/** The most that JSON makes of one character, as in `\u0000`. */
const LONGEST_ESCAPE = 6;
/** Deeper data may be circular. */
const MAX_PLAIN_DEPTH = 64;

export interface Input {
  value: JsonObject;
  /** About that of its JSON. Escapes may not be counted. */
  length: number;
}

/** A copy in plain JSON, so that what is checked, approved, logged and sent is one and the same. */
export function snapshot(given: unknown): Input {
  let copy: Copy;
  try {
    copy = copyPlain(given ?? {}) ?? copyThroughText(given);
  } catch (error) {
    throw new PlugyardError('INPUT_INVALID', `The input is not JSON: ${messageOf(error)}`);
  }
  const { value, length } = copy;
  if (length > MAX_INPUT_LENGTH) {
    throw new PlugyardError('LIMIT_EXCEEDED', `The input is larger than ${formatBytes(MAX_INPUT_LENGTH)}.`, {
      hint: 'Add it as an asset and pass its id, if the tool takes one.',
    });
  }
  if (isJsonObject(value)) return { value, length };
  throw new PlugyardError('INPUT_INVALID', 'The input must be an object.', { hint: 'For example: {"city": "Oslo"}' });
}

interface Copy {
  value: Json | undefined;
  length: number;
}

/** Shares the strings, which may be megabytes long. Undefined for data that JSON would change, or that nears the limit. */
function copyPlain(given: unknown): Copy | undefined {
  let length = 0;
  function copy(value: unknown, depth: number): Json | undefined {
    length += typeof value === 'string' ? value.length + 3 : typeof value === 'number' ? 8 : 4;
    if (length > MAX_INPUT_LENGTH / LONGEST_ESCAPE || depth > MAX_PLAIN_DEPTH) return undefined;
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    // Adding zero turns -0 into 0, as JSON does.
    if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value + 0 : undefined;
    if (Array.isArray(value)) {
      const items = Array.from(value, (item) => copy(item, depth + 1));
      return items.includes(undefined) || 'toJSON' in value ? undefined : (items as Json[]);
    }
    if (typeof value !== 'object' || Object.getPrototypeOf(value) !== Object.prototype) return undefined;
    const members: JsonObject = {};
    for (const [key, member] of Object.entries(value)) {
      length += key.length + 3;
      const copied = key === '__proto__' ? undefined : copy(member, depth + 1);
      if (copied === undefined) return undefined;
      members[key] = copied;
    }
    return members;
  }
  const value = copy(given, 0);
  return value === undefined ? undefined : { value, length };
}

function copyThroughText(given: unknown): Copy {
  const json = stringifyJson(given) ?? 'null';
  const unwritable = findInJson(
    given,
    (value): value is number => typeof value === 'number' && !Number.isFinite(value),
  );
  if (unwritable !== undefined) throw new RangeError(`JSON has no ${unwritable}.`);
  return { value: json.length > MAX_INPUT_LENGTH ? undefined : parseJson(json), length: json.length };
}
