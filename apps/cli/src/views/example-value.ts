import { choicesOf, expandSchemas, isJsonObject, type Json, type JsonObject, requiredFields } from '@plugyard/core';

export const FILE_EXAMPLE = '@FILE';

/** A schema may refer to itself, or ask for more than a line can show. */
const MAX_DEPTH = 4;
const MAX_ITEMS = 12;
const MAX_LENGTH = 64;

const FORMATS = new Map([
  ['asset', FILE_EXAMPLE],
  ['uri', 'https://example.com'],
  ['email', 'ada@example.com'],
  ['date', '2030-01-31'],
  ['date-time', '2030-01-31T09:00:00Z'],
]);

/** A value for the field `name` that fits its types, bounds and required fields. `nth` tells a list's items apart. */
export function exampleValue(name: string, field: Json | undefined, root: JsonObject, nth = 0, depth = 0): Json {
  // Where branches differ, the first wins.
  const schema: JsonObject = Object.assign({}, ...expandSchemas([field], root).toReversed());
  const limit = (keyword: string, fallback: number): number =>
    typeof schema[keyword] === 'number' ? schema[keyword] : fallback;
  const type = [schema.type].flat().find((each) => each !== 'null');
  if (schema.format === 'asset') return FILE_EXAMPLE;
  const given = [schema.examples, [schema.default], choicesOf(schema)]
    .flatMap((some) => (Array.isArray(some) ? some : []))
    .filter((value) => value !== undefined && value !== null);
  const suggested = given[nth] ?? given[0];
  if (suggested !== undefined) return suggested;

  const inner = (key: string, part: Json | undefined, at = nth): Json => exampleValue(key, part, root, at, depth + 1);
  if (type === 'boolean') return nth % 2 === 0;
  if (type === 'number' || type === 'integer') {
    const step = limit('multipleOf', 1);
    const least = Math.max(limit('minimum', -Infinity), limit('exclusiveMinimum', -Infinity) + step);
    const most = Math.min(limit('maximum', Infinity), limit('exclusiveMaximum', Infinity) - step);
    if (least > most) return (least + most) / 2;
    return Math.min((Math.ceil((Number.isFinite(least) ? least : 1) / step) + nth) * step, most);
  }
  if (type === 'object') {
    const { properties } = schema;
    const keys = depth < MAX_DEPTH ? requiredFields(schema, root) : [];
    return Object.fromEntries(keys.map((key) => [key, inner(key, isJsonObject(properties) ? properties[key] : {})]));
  }
  if (type === 'array') {
    const tuple = [schema.prefixItems, schema.items].find(Array.isArray) ?? [];
    const wanted = Math.max(limit('minItems', 0), tuple.length || (depth === 0 ? 2 : 1));
    const length = depth < MAX_DEPTH ? Math.min(wanted, limit('maxItems', Infinity), MAX_ITEMS) : 0;
    return Array.from({ length }, (_, at) => inner(name, tuple[at] ?? schema.items, at));
  }
  const word = `${name.toUpperCase()}${nth > 0 ? nth + 1 : ''}`;
  const padded = word.padEnd(Math.min(limit('minLength', 0), MAX_LENGTH), 'X').slice(-limit('maxLength', Infinity));
  return (typeof schema.format === 'string' && FORMATS.get(schema.format)) || padded;
}
