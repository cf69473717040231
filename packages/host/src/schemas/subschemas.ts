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

export function mapMembers(object: JsonObject, change: (value: Json, key: string) => Json): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

/** A copy with `change` applied to each schema directly inside. Data, such as a `const`, is left as it is. */
export function mapSubschemas(schema: JsonObject, change: (inner: JsonObject, keyword: string) => Json): JsonObject {
  return mapMembers(schema, (value, keyword) => {
    const changeOne = (inner: Json): Json => (isJsonObject(inner) ? change(inner, keyword) : inner);
    if (APPLICATORS.has(keyword)) return Array.isArray(value) ? value.map(changeOne) : changeOne(value);
    return MAPS.has(keyword) && isJsonObject(value) ? mapMembers(value, changeOne) : value;
  });
}

/** A copy with `change` applied to `schema`, and to the schemas inside it at any depth. */
export function rewriteSchema(schema: JsonObject, change: (schema: JsonObject) => JsonObject): JsonObject {
  return mapSubschemas(change(schema), (inner) => rewriteSchema(inner, change));
}

/** The schemas inside `schema`, at any depth. */
export function subschemasOf(schema: JsonObject): JsonObject[] {
  const found = [schema];
  for (const outer of found) mapSubschemas(outer, (inner) => found.push(inner));
  return found.slice(1);
}
