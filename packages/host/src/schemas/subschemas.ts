import { type Dialect, isJsonObject, type Json, type JsonObject } from '@plugyard/core';

/** Their value is a schema, or a list of schemas. */
const APPLICATORS = new Set([
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'if',
  'then',
  'else',
  'items',
  'prefixItems',
  'additionalItems',
  'unevaluatedItems',
  'contains',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
]);
/** Their value maps names to schemas. */
const MAPS = new Set(['properties', 'patternProperties', 'dependentSchemas', 'dependencies', '$defs', 'definitions']);
const KEPT_BESIDE_REF = new Set(['$ref', '$schema', '$defs', 'definitions', 'title', 'description']);

/** Before 2019-09, the keywords beside a `$ref` have no effect. */
export function withoutIgnoredKeywords(schema: JsonObject, dialect: Dialect): JsonObject {
  if (typeof schema.$ref !== 'string' || !dialect.startsWith('draft')) return schema;
  return filterKeywords(schema, (keyword) => KEPT_BESIDE_REF.has(keyword));
}

export function filterKeywords(schema: JsonObject, keep: (keyword: string, value: Json) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(schema).filter(([keyword, value]) => keep(keyword, value)));
}

/**
 * Applies `change` to each schema directly inside. Data, such as a `const`, is left as it is. The result shares with
 * `schema` whatever did not change, since most schemas need no change and some have a megabyte.
 */
export function mapSubschemas(schema: JsonObject, change: (inner: JsonObject, keyword: string) => Json): JsonObject {
  return mapSharing(schema, (value, keyword) => {
    const isMap = MAPS.has(keyword) && isJsonObject(value);
    if (!isMap && !APPLICATORS.has(keyword)) return value;
    const changeOne = (inner: Json): Json => (isJsonObject(inner) ? change(inner, keyword) : inner);
    return isMap || Array.isArray(value) ? mapSharing(value, changeOne) : changeOne(value);
  });
}

/** Gives `holder` itself if no member has changed. */
function mapSharing<Holder extends JsonObject | Json[]>(
  holder: Holder,
  change: (member: Json, key: string) => Json,
): Holder {
  let result = holder;
  for (const key of Object.keys(holder)) {
    const member = (holder as JsonObject)[key] as Json;
    const changed = change(member, key);
    if (changed === member) continue;
    if (result === holder) result = (Array.isArray(holder) ? [...holder] : { ...(holder as JsonObject) }) as Holder;
    (result as JsonObject)[key] = changed;
  }
  return result;
}

/** Applies `change` to `schema`, and to the schemas inside it at any depth. */
export function rewriteSchema(schema: JsonObject, change: (schema: JsonObject) => JsonObject): JsonObject {
  return mapSubschemas(change(schema), (inner) => rewriteSchema(inner, change));
}

/** The schemas inside `schema`, at any depth. */
export function subschemasOf(schema: JsonObject): JsonObject[] {
  const found = [schema];
  for (const outer of found) mapSubschemas(outer, (inner) => found.push(inner));
  return found.slice(1);
}
