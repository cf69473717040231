import { isJsonObject, type Json, type JsonObject, PlugyardError, tryOr } from '@plugyard/core';
import { parse, stringify, TomlError } from 'smol-toml';

/** Throws `INPUT_INVALID` with the line of the fault. */
export function parseToml(text: string, file: string): JsonObject {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' }) as JsonObject;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the lines around the fault, which may hold a key.
    const [message = ''] = error.message.split('\n');
    throw new PlugyardError('INPUT_INVALID', `${file} is not valid TOML, at line ${error.line}.`, {
      issues: [{ file, line: error.line, column: error.column, message: `${message}.` }],
    });
  }
}

/** Appends `value` as a table. */
export function addTable(text: string, path: string[], value: Json): string {
  const table = stringify(path.reduceRight((inner, key) => ({ [key]: inner }), value));
  const added = text.trim() === '' ? table : `\n\n${table}`;
  return text.trimEnd() + (text.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added);
}

/** Removes each header and assignment at or below `path`. Lines that are only a comment stay. */
export function removeTable(text: string, path: string[]): string {
  let kept = '';
  let statement = '';
  let table: string[] = [];
  let isRemoved = false;
  for (const line of text.split(/(?<=\n)/)) {
    statement += line;
    const keys = keysOf(statement);
    if (!keys) continue;
    const isHeader = statement.trimStart().startsWith('[');
    if (isHeader) table = keys;
    const whole = isHeader ? keys : [...table, ...keys];
    // A blank line goes with what is above it.
    if (statement.trim() !== '') isRemoved = keys.length > 0 && path.every((key, index) => whole[index] === key);
    if (!isRemoved) kept += statement;
    statement = '';
  }
  return kept + statement;
}

/** The dotted key of one statement, or undefined if it goes on in the next line. */
function keysOf(statement: string): string[] | undefined {
  let value: Json | undefined = tryOr(undefined, () => parseToml(statement, ''));
  if (!value) return undefined;
  const keys: string[] = [];
  while (isJsonObject(value)) {
    const [key, ...others]: string[] = Object.keys(value);
    if (key === undefined || others.length > 0) break;
    keys.push(key);
    value = value[key];
  }
  return keys;
}
