import type { ErrorInfo } from './errors.js';
import { stringifyJson, tryParseJson } from './exact-json.js';
import { findInJson, type Json } from './json.js';
import { truncate } from './text.js';
import type { ToolFailure, ToolSuccess } from './tools.js';

const MAX_DATA_LENGTH = 100_000;

/** The text of a result, and then its data if the text is only a summary of that, as many MCP servers' is. */
export function textWithData({ text, data }: Pick<ToolSuccess, 'text' | 'data'>): string {
  if (data === undefined || tells(text, data)) return text;
  return `${text}\n${truncate(stringifyJson(data), MAX_DATA_LENGTH)}`;
}

/** The error of a failure, with the data that its server sent along, for a reader of text. */
export function errorWithData({ error, data }: ToolFailure): ErrorInfo {
  return { ...error, message: textWithData({ text: error.message, data }) };
}

function tells(text: string, data: Json): boolean {
  // A text this long may have been cut, and leaves no room for more.
  if (text.length >= MAX_DATA_LENGTH || stringifyJson(tryParseJson(text) ?? null) === stringifyJson(data)) return true;
  const isUntold = (value: unknown): value is Json =>
    (typeof value === 'string' && !text.includes(value) && !text.includes(JSON.stringify(value))) ||
    ((typeof value === 'number' || typeof value === 'boolean') && !text.includes(String(value)));
  return findInJson(data, isUntold) === undefined;
}
