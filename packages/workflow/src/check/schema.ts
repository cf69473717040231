import { isJsonObject, type Json, type JsonObject } from '@plugyard/core';

// Reads the plain parts of a tool's JSON Schema. Any other part accepts every value, and the host's full validation
// checks it at the call.

const OPEN_ENDED = [
  'patternProperties',
  'unevaluatedProperties',
  'allOf',
  'anyOf',
  'oneOf',
  'if',
  'dependentSchemas',
  '$ref',
];

/** Empty when any type will do. */
export function typesOf(schema: JsonObject): string[] {
  if (schema.type !== undefined) return stringsOf([schema.type].flat());
  const branches = schema.anyOf ?? schema.oneOf;
  const types = Array.isArray(branches) ? branches.map((branch) => typesOf(asSchema(branch))) : [];
  return types.some((branch) => branch.length === 0) ? [] : types.flat();
}

/**
 * The types that a value is converted to. In a schema that was merged from branches, a field that some do not declare
 * has a last choice that admits anything, which says nothing about the type that the tool wants.
 */
export function wantedTypes(schema: JsonObject): string[] {
  const { anyOf } = schema;
  const isMerged = Array.isArray(anyOf) && Object.keys(asSchema(anyOf.at(-1))).length === 0;
  return typesOf(isMerged ? { ...schema, anyOf: anyOf.slice(0, -1) } : schema);
}

export function listedKeys(schema: JsonObject): string[] {
  return Object.keys(asSchema(schema.properties));
}

/**
 * `undefined` when there is no such key. A schema that lists properties is closed, unless it explicitly allows others.
 */
export function memberSchema(schema: JsonObject, key: string): JsonObject | undefined {
  const properties = asSchema(schema.properties);
  if (Object.hasOwn(properties, key)) return asSchema(properties[key]);
  if (OPEN_ENDED.some((keyword) => keyword in schema) || stringsOf(schema.required).includes(key)) return {};
  const others = schema.additionalProperties ?? listedKeys(schema).length === 0;
  return others ? asSchema(others) : undefined;
}

export function itemSchema(schema: JsonObject): JsonObject {
  return 'prefixItems' in schema ? {} : asSchema(schema.items);
}

function asSchema(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

function stringsOf(list: Json | undefined): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === 'string') : [];
}
