import { isJsonObject, type Json, type JsonObject, quote, stepsOf } from '@plugyard/core';
import type { Report } from './report.js';
import type { Path } from './source-text.js';
import { reportUnknownKey } from './unknown-keys.js';
import { anyOf, suggest } from './wording.js';

/** A function that ajv compiled with `allErrors` and `verbose`. */
export interface Validator {
  (value: unknown): boolean;
  errors?: SchemaError[] | null;
}

interface SchemaError {
  keyword: string;
  instancePath: string;
  /** Set when a key is at fault, and not its value. */
  propertyName?: string;
  params: { additionalProperty?: string; missingProperty?: string };
  data: Json;
  /** The keyword's value. */
  schema: Json;
  parentSchema: { properties?: Record<string, { description?: string }>; patternErrorMessage?: string };
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

/**
 * Reports what the schema finds, and deletes each value of the wrong type, which makes `manifest` a `Draft` that
 * the cross-field rules can read. A deleted list item leaves a hole, so that the others keep their indexes.
 */
export function checkSchema(manifest: JsonObject, validate: Validator, report: Report): void {
  if (validate(manifest)) return;
  for (const error of validate.errors ?? []) {
    const { path, parent } = follow(error.instancePath, manifest);
    const { additionalProperty, missingProperty } = error.params;
    const known = error.parentSchema.properties ?? {};
    if (additionalProperty !== undefined) {
      reportUnknownKey(path, additionalProperty, Object.keys(known), report);
    } else if (missingProperty !== undefined) {
      const hint = `Add it. ${known[missingProperty]?.description ?? ''}`.trim();
      report.error([...path, missingProperty], `${quote(missingProperty)} is missing.`, hint);
    } else if (error.keyword !== 'propertyNames') {
      report.error(error.propertyName === undefined ? path : [...path, error.propertyName], ...explain(error));
      if (error.keyword !== 'type' || !parent) continue;
      Reflect.deleteProperty(parent, path.at(-1) ?? '');
      report.close(path);
    }
  }
}

function follow(pointer: string, root: Json): { path: Path; parent: object | undefined } {
  const path: (string | number)[] = [];
  let parent: object | undefined;
  let value: unknown = root;
  for (const key of stepsOf(pointer)) {
    parent = typeof value === 'object' && value !== null ? value : undefined;
    path.push(Array.isArray(parent) ? Number(key) : key);
    value = parent && Reflect.get(parent, key);
  }
  return { path, parent };
}

function explain({ keyword, data, schema, parentSchema }: SchemaError): [message: string, hint: string] {
  const limit = quote(schema);
  switch (keyword) {
    case 'type':
      return explainType(data, [schema].flat().map(String));
    case 'const':
      return [`This must be ${limit}, not ${quote(data)}.`, `Write ${limit}.`];
    case 'enum': {
      const choices = [schema].flat().map(String);
      const word = typeof data === 'string' ? data : '';
      return [`${quote(data)} is not one of the choices.`, suggest(word, choices, `Use ${anyOf(choices.map(quote))}.`)];
    }
    case 'minLength':
    case 'minItems':
      return ['This is empty.', 'Fill it in.'];
    case 'maxLength':
      return ['This text is too long.', `Shorten it to ${limit} characters.`];
    case 'maxItems':
      return ['This list is too long.', `Keep it to ${limit} items.`];
    case 'minimum':
      return [`${quote(data)} is too small.`, `Use ${limit} or more.`];
    case 'maximum':
      return [`${quote(data)} is too large.`, `Use ${limit} or less.`];
    default:
      // The value is not repeated: it may be a secret that was pasted where its name belongs.
      return ['This does not have the right form.', parentSchema.patternErrorMessage ?? `Make it match ${limit}.`];
  }
}

function explainType(value: Json, types: string[]): [message: string, hint: string] {
  const expected = anyOf(types.map((type) => TYPE_NAMES[type] ?? type));
  const found = Array.isArray(value)
    ? 'a list'
    : isJsonObject(value)
      ? 'an object'
      : typeof value === 'string'
        ? 'text'
        : quote(value);
  const message = `This must be ${expected}, not ${found}.`;
  if (value === null) return [message, 'Give it a value, or leave it out.'];
  if (types.includes('string') && typeof value !== 'object') return [message, 'Put it in double quotes.'];
  if (types.join() === 'array') return [message, 'Put the items between [ and ].'];
  if (typeof value === 'string' && /^(true|false|\d+)$/.test(value)) return [message, 'Write it without quotes.'];
  return [message, `Change it to ${expected}.`];
}
