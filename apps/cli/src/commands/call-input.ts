import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import {
  choicesOf,
  expandSchemas,
  isJsonNumber,
  isJsonObject,
  type Json,
  type JsonObject,
  messageOf,
  parseJson,
  readTypedNumber,
} from '@plugyard/core';
import { type Session, UsageError } from '../session.js';
import { valueOrStdin } from '../terminal/ask.js';

/** Builds a tool's input from `--input` and from `key=value` words, which are read as the tool's schema says. */
export async function buildInput(
  session: Session,
  tool: string,
  words: string[],
  base: string | undefined,
): Promise<JsonObject> {
  const input = new Map(Object.entries(base === undefined ? {} : await readBase(session, base)));
  if (words.some((word) => word.startsWith('{')))
    throw new UsageError('A JSON object goes after --input.', `For example: --input '{"city": "Oslo"}'`);
  const pairs = words.map(splitWord);
  const root = pairs.length > 0 ? (await (await session.host()).tools.get(tool)).inputSchema : {};
  const lists = new Map<string, Json[]>();
  for (const { key, isRaw, text } of pairs) {
    const field = expandSchemas([isJsonObject(root.properties) ? root.properties[key] : undefined], root);
    const isList = typesOf(field).has('array') && !typesOf(field).has('string');
    if (isRaw || (isList && text.trimStart().startsWith('['))) {
      input.set(key, parseArgument(text, key));
    } else if (isList) {
      const item = expandSchemas(
        field.map(({ items }) => items),
        root,
      );
      const list = [...(lists.get(key) ?? []), await readValue(session, key, text, item)];
      lists.set(key, list);
      input.set(key, list);
    } else if (pairs.filter((pair) => pair.key === key).length > 1) {
      throw new UsageError(`${key} is given more than once, and it is not a list.`);
    } else {
      input.set(key, await readValue(session, key, text, field));
    }
  }
  return Object.fromEntries(input);
}

async function readBase(session: Session, given: string): Promise<JsonObject> {
  const text = given.startsWith('@')
    ? await readFile(given.slice(1)).then(
        (bytes) => new TextDecoder().decode(bytes),
        (error: unknown) => Promise.reject(new UsageError(`--input cannot be read: ${messageOf(error)}`)),
      )
    : await valueOrStdin(session, given);
  const base = parseArgument(text, '--input');
  if (isJsonObject(base)) return base;
  throw new UsageError('--input must be a JSON object.', `For example: --input '{"city": "Oslo"}'`);
}

export function splitWord(word: string): { key: string; isRaw: boolean; text: string } {
  const [, key, colon, text = ''] = /^([^=]+?)(:?)=(.*)$/s.exec(word) ?? [];
  if (key === undefined)
    throw new UsageError(
      `"${word}" is not of the form key=value.`,
      `Put quotes around a value with spaces: text='two words'`,
    );
  return { key, isRaw: colon === ':', text };
}

/** A value that does not parse as the field's type is sent as text, and the host says what was expected. */
async function readValue(session: Session, key: string, text: string, field: JsonObject[]): Promise<Json> {
  if (text.startsWith('@') && field.some(({ format }) => format === 'asset'))
    return (await (await session.host()).assets.add(resolve(text.slice(1)), { signal: session.signal })).id;
  const types = typesOf(field);
  if (types.has('string')) return text;
  if (types.has('boolean') && /^(true|false|yes|no|on|off)$/i.test(text)) return /^(true|yes|on)$/i.test(text);
  const number = types.has('number') || types.has('integer') ? readTypedNumber(text) : undefined;
  if (number !== undefined) return number;
  return types.has('object') || (types.has('null') && text === 'null') ? parseArgument(text, key) : text;
}

function typesOf(variants: JsonObject[]): Set<Json> {
  return new Set(
    variants.flatMap(
      (variant) =>
        variant.type ?? choicesOf(variant).map((choice) => (isJsonNumber(choice) ? 'number' : typeof choice)),
    ),
  );
}

export function parseArgument(text: string, name: string): Json {
  try {
    return parseJson(text);
  } catch (error) {
    throw new UsageError(
      `${name} is not valid JSON: ${messageOf(error)}`,
      `Put single quotes around it, so that the shell leaves its double quotes alone.`,
    );
  }
}
