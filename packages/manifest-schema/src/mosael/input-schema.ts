import { isJsonObject, type Json, type JsonObject, mapMembers } from '@plugyard/core';
import type { Translate } from './manifest.js';

/** Under these the keys are names, so a parameter called `title` is not text. */
const NAMED_SCHEMAS = new Set(['properties', 'patternProperties', '$defs', 'definitions', 'dependentSchemas']);
/** These hold values, which only look like schemas. */
const DATA_KEYWORDS = new Set(['default', 'const', 'enum', 'examples']);

/** Resolves localised titles and descriptions at any depth, which makes the result valid JSON Schema. */
export function translateSchema(schema: JsonObject, translate: Translate): JsonObject {
  const subschema = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(subschema);
    return isJsonObject(value) ? translateSchema(value, translate) : value;
  };
  return mapMembers(schema, (value, keyword) => {
    if (DATA_KEYWORDS.has(keyword)) return value;
    if (!isJsonObject(value)) return subschema(value);
    if (keyword === 'title' || keyword === 'description') return translate(value) ?? '';
    return NAMED_SCHEMAS.has(keyword) ? mapMembers(value, subschema) : subschema(value);
  });
}
