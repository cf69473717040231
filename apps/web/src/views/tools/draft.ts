import {
  type FieldProblem,
  isJsonObject,
  type Json,
  type JsonObject,
  messageOf,
  parseJson,
  quote,
  readTypedNumber,
  stringifyJson,
} from '@plugyard/core';
import type { SchemaField } from './schema-fields.js';

/** What the owner has entered for one field. It is JSON, so that it can be kept across a reload. */
export interface Draft {
  /** The one text that was typed, the ids of the picked assets, or each picked choice as JSON. */
  texts?: string[];
  /** Takes the place of the field's own control, for a value that the control cannot hold. */
  json?: string;
  /** Of an object. An optional one is left out until it has these. */
  members?: Record<string, Draft>;
  /** The members of an object that its schema does not name. They come from the JSON editor. */
  rest?: JsonObject;
  /** Of a list of objects, each with a `key` that stays when another is removed. */
  items?: Draft[];
  key?: number;
}

export interface Problem extends FieldProblem {
  isMissing?: boolean;
}

/** The input that a draft stands for. An empty field is left out. The host checks it against the whole schema. */
export function readObject(fields: SchemaField[], draft: Draft, problems: Problem[], path = ''): JsonObject {
  const entries = fields.flatMap((field): [string, Json][] => {
    const value = readField(field, memberDraft(draft, field), problems, pathTo(path, field.name));
    return value === undefined ? [] : [[field.name, value]];
  });
  return { ...Object.fromEntries(entries), ...draft.rest };
}

/** The reverse of `readObject`. Nothing is lost on the way. */
export function draftOfObject(fields: SchemaField[], value: JsonObject): Draft {
  const given = fields.filter(({ name }) => Object.hasOwn(value, name));
  return {
    members: Object.fromEntries(given.map((field) => [field.name, draftOf(field, value[field.name] ?? null)])),
    rest: Object.fromEntries(Object.entries(value).filter(([key]) => !given.some(({ name }) => name === key))),
  };
}

export function memberDraft({ members = {} }: Draft, { name }: SchemaField): Draft {
  return (Object.hasOwn(members, name) && members[name]) || {};
}

export function pathTo(parent: string, step: string | number): string {
  return parent ? `${parent}.${step}` : String(step);
}

export function readJson(text: string, what: string, problems: Problem[], path: string): Json | undefined {
  try {
    return parseJson(text);
  } catch (error) {
    problems.push({ path, message: `${what} is not valid JSON. ${messageOf(error)}` });
    return undefined;
  }
}

function readField(field: SchemaField, draft: Draft, problems: Problem[], path: string): Json | undefined {
  const { kind, isList, isRequired, title } = field;
  if (draft.json?.trim()) return readJson(draft.json, title, problems, path);
  if (kind === 'object' && draft.json === undefined) {
    if (!isList) return isRequired || draft.members ? readObject(field.members(), draft, problems, path) : undefined;
    const items =
      draft.items?.map((item, index) => readObject(field.members(), item, problems, pathTo(path, index))) ?? [];
    return isRequired || items.length > 0 ? items : undefined;
  }
  const values = textsOf(field, draft).map((text) => {
    if (kind === 'choice') return parseJson(text);
    return kind === 'number' ? readNumber(text, problems, path) : text;
  });
  if (values.length > 0) return isList ? values : values[0];
  if (isRequired) problems.push({ path, message: `${title} needs a value.`, isMissing: true });
  return undefined;
}

function textsOf({ kind, isList }: SchemaField, { texts = [] }: Draft): string[] {
  // A comma parts numbers only with a space after it, since 1,200 may be one number.
  if (kind === 'number')
    return texts
      .flatMap((text) => (isList ? text.split(/,?\s*\n|, /) : text))
      .map((text) => text.trim())
      .filter(Boolean);
  return (kind === 'text' && isList ? texts.flatMap((text) => text.split('\n')) : texts).filter(Boolean);
}

function readNumber(text: string, problems: Problem[], path: string): Json {
  const number = readTypedNumber(text);
  if (number !== undefined) return number;
  const message = /\d,\d/.test(text)
    ? `${quote(text)} is unclear: a comma can mark decimals or thousands. Write 1.5 or 1500.`
    : `${quote(text)} is not a number.`;
  problems.push({ path, message });
  return null;
}

function draftOf(field: SchemaField, value: Json): Draft {
  const { kind, isList, choices } = field;
  const asJson = { json: stringifyJson(value, 2) };
  const values = isList && Array.isArray(value) ? value : [value];
  if (kind === 'json' || isList !== Array.isArray(value) || values.length === 0) return asJson;
  if (kind === 'object') {
    if (!values.every(isJsonObject)) return asJson;
    const items = values.map((item, key) => ({ ...draftOfObject(field.members(), item), key }));
    return isList ? { items } : (items[0] ?? asJson);
  }
  const texts = values.map((one) => (typeof one === 'string' && kind !== 'choice' ? one : stringifyJson(one)));
  if (kind === 'choice' && !texts.every((text) => choices.some((choice) => stringifyJson(choice) === text)))
    return asJson;
  const draft = { texts: kind === 'text' || kind === 'number' ? [texts.join('\n')] : texts };
  const problems: Problem[] = [];
  const readBack = readField(field, draft, problems, '');
  return problems.length === 0 && readBack !== undefined && stringifyJson(readBack) === stringifyJson(value)
    ? draft
    : asJson;
}
