import {
  copyJson,
  ExactNumber,
  findExactNumber,
  isJsonObject,
  type Json,
  type JsonObject,
  PlugyardError,
  stepsOf,
  truncate,
  valueAt,
  mapMembers,
} from '@plugyard/core';
import type { ErrorObject } from 'ajv';

const TYPE_KEYWORDS = new Set(['type', 'const', 'enum']);
const MAX_QUOTE_LENGTH = 100;

/**
 * Most callers get a long number in a result as a string of its digits, and pass that on. This gives the input with a
 * number in each place where the schema has refused such a string, or undefined if there is none.
 * With `bothWays`, a long number that was refused becomes a string too.
 */
export function retypeNumbers(input: JsonObject, errors: ErrorObject[], bothWays: boolean): JsonObject | undefined {
  let retyped: JsonObject | undefined;
  for (const { instancePath } of errors.filter(({ keyword }) => TYPE_KEYWORDS.has(keyword))) {
    const steps = stepsOf(instancePath);
    const given = valueAt(input, steps);
    const other = bothWays && given instanceof ExactNumber ? given.text : numberSpeltBy(given);
    if (other === undefined) continue;
    retyped ??= copyJson(input);
    (valueAt(retyped, steps.slice(0, -1)) as JsonObject)[steps.at(-1) ?? ''] = other;
  }
  return retyped;
}

function numberSpeltBy(value: Json | undefined): ExactNumber | undefined {
  const number = typeof value === 'string' ? ExactNumber.read(value) : undefined;
  return number instanceof ExactNumber ? number : undefined;
}

/** The input for a tool that has only doubles. Throws INPUT_INVALID if a number would reach it changed. */
export function toDoubles(input: JsonObject, tool: string): JsonObject {
  function convert(value: Json, path: string[]): Json {
    if (Array.isArray(value)) return value.map((item, index) => convert(item, [...path, String(index)]));
    if (isJsonObject(value)) return mapMembers(value, (member, key) => convert(member, [...path, key]));
    if (!(value instanceof ExactNumber)) return value;
    const double = value.toDouble();
    if (double !== undefined) return double;
    const number = truncate(value.text, MAX_QUOTE_LENGTH);
    throw new PlugyardError(
      'INPUT_INVALID',
      `${path.join('.')} is ${number}, and ${tool} runs in JavaScript, which cannot hold that number exactly.`,
      { hint: 'Use fewer digits, or pass it as a string if the tool takes one. Nothing was run.' },
    );
  }
  return findExactNumber(input) ? (convert(input, []) as JsonObject) : input;
}
