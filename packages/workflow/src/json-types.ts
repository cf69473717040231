import { isJsonInteger, isJsonNumber, type Json, tryParseJson } from '@plugyard/core';

/** The value's type as JSON Schema names it. */
export function typeOf(value: Json): string {
  if (value === null) return 'null';
  if (isJsonNumber(value)) return 'number';
  return Array.isArray(value) ? 'array' : typeof value;
}

/** An empty list of types admits anything. */
export function hasType(value: Json, types: string[]): boolean {
  return types.length === 0 || types.includes(typeOf(value)) || (isJsonInteger(value) && types.includes('integer'));
}

/**
 * Converts between text and what it spells, such as `"5"` and `5`, where only the other one has one of `types`.
 * Any other value comes back as it is.
 */
export function convert(value: Json, types: string[]): Json {
  if (hasType(value, types) || (typeof value === 'object' && !isJsonNumber(value))) return value;
  const converted = typeof value === 'string' ? tryParseJson(value) : String(value);
  return converted !== undefined && hasType(converted, types) ? converted : value;
}

/** As in Mosael, a value that is not there leaves the input out, unless the tool takes such a value. */
export function isLeftOut(value: Json, types: string[]): boolean {
  return value === null ? !types.includes('null') : value === '' && !hasType(value, types);
}

const TYPE_NAMES = new Map([
  ['string', 'text'],
  ['number', 'a number'],
  ['integer', 'a whole number'],
  ['boolean', 'true or false'],
  ['array', 'a list'],
  ['object', 'a map'],
]);

export function describeTypes(types: string[]): string {
  return types.map((type) => TYPE_NAMES.get(type) ?? type).join(' or ');
}
