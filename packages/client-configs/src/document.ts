import { readFile, stat } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import {
  decodeUtf8,
  formatBytes,
  isJsonObject,
  type Json,
  type JsonObject,
  memberOf,
  PlugyardError,
} from '@plugyard/core';
import { parseCommentedJson, removeMember, setMember } from '@plugyard/manifest-schema/commented-json';
import { addTable, parseToml, removeTable } from './toml.js';

/** Claude Code keeps its history in the same file. */
const MAX_CONFIG_BYTES = 100_000_000;

/** The text of a settings file, and what it says. */
export interface ConfigDocument {
  file: string;
  syntax: keyof typeof SYNTAXES;
  /** Without a byte-order mark. */
  text: string;
  value: JsonObject;
}

/** Sets the member at `path`, or with no `value` removes it. */
export interface Edit {
  path: string[];
  value?: Json;
}

const SYNTAXES = {
  json: { parse: parseCommentedJson, add: setMember, remove: removeMember },
  toml: { parse: parseToml, add: addTable, remove: removeTable },
};

export async function loadDocument(file: string): Promise<ConfigDocument> {
  const stats = await stat(file).catch(() => undefined);
  if (!stats?.isFile())
    throw new PlugyardError('NOT_FOUND', `There is no file at ${file}.`, { hint: 'Check the path.' });
  if (stats.size > MAX_CONFIG_BYTES) {
    throw new PlugyardError('LIMIT_EXCEEDED', `${file} is larger than ${formatBytes(MAX_CONFIG_BYTES)}.`, {
      hint: 'Copy its servers to a file of their own.',
    });
  }
  const text = decodeUtf8(await readFile(file));
  if (text !== undefined) return parseDocument(text, file);
  throw new PlugyardError('INPUT_INVALID', `${file} is not UTF-8 text.`, {
    hint: 'Save it as UTF-8, not as UTF-16 or ANSI.',
  });
}

/** Reads JSON with comments, or TOML. Throws `INPUT_INVALID` with the line of the fault. */
export function parseDocument(text: string, file: string): ConfigDocument {
  const syntax = /\.toml$/i.test(file) || /^[ \t]*\[mcp_servers\b/m.test(text) ? 'toml' : 'json';
  let value: Json;
  try {
    value = SYNTAXES[syntax].parse(text, file) ?? {};
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new PlugyardError('LIMIT_EXCEEDED', `${file} is nested too deeply to be read.`, { hint: 'Check the path.' });
  }
  if (isJsonObject(value)) return { file, syntax, text, value };
  throw new PlugyardError('INPUT_INVALID', `${file} is not a JSON object.`, {
    hint: 'Write it as { "mcpServers": { "NAME": { … } } }.',
  });
}

/** The text after `edits`, with its comments and layout. Throws if that would not say exactly what the edits mean. */
export function editDocument({ file, syntax, text, value }: ConfigDocument, edits: Edit[]): string {
  const { parse, add, remove } = SYNTAXES[syntax];
  let edited = text;
  let expected: Json | undefined = value;
  for (const edit of edits) {
    edited = remove(edited, edit.path);
    if (edit.value !== undefined) edited = add(edited, edit.path, edit.value);
    expected = withEdit(expected, edit);
  }
  try {
    if (isDeepStrictEqual(withoutEmptyTables(parse(edited, file)), withoutEmptyTables(expected))) return edited;
  } catch {
    // Text that does not parse gets the same answer as text that says something else.
  }
  throw new PlugyardError('INPUT_INVALID', `${file} is laid out in a way that cannot be edited safely.`, {
    hint: 'It was left as it is. Give each server a table or a member of its own, or edit it by hand.',
  });
}

function withEdit(holder: Json | undefined, { path: [key, ...path], value }: Edit): Json | undefined {
  if (key === undefined) return value;
  const members = { ...(isJsonObject(holder) && holder), [key]: withEdit(memberOf(holder, key), { path, value }) };
  return members as JsonObject;
}

/** A TOML table that has no header of its own is gone with its last member. */
function withoutEmptyTables(value: Json | undefined): unknown {
  if (Array.isArray(value)) return value.map(withoutEmptyTables);
  if (!isJsonObject(value) || value instanceof Date) return value;
  const members = Object.entries(value).map(([key, member]) => [key, withoutEmptyTables(member)]);
  const present = members.filter(([, member]) => member !== undefined);
  return present.length > 0 ? Object.fromEntries(present) : undefined;
}
