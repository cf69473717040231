import {
  compareNumbers,
  dialectOf,
  ExactNumber,
  findExactNumber,
  isJsonObject,
  isPointerRef,
  type Json,
  type JsonObject,
  mapMembers,
} from '@plugyard/core';
import { mergeBranches } from './merge-branches.js';
import { filterKeywords, rewriteSchema, subschemasOf, withoutIgnoredKeywords } from './subschemas.js';

const MERGED_AT_TOP = ['oneOf', 'anyOf', 'allOf', '$ref'];
const DROPPED_AT_TOP = ['not', 'enum', 'const'];
const FORM_OF_STRINGS = ['pattern', 'format', 'minLength', 'maxLength'];
const DEFINITION = /^#\/(\$defs|definitions)\//;
/** The definition that holds the schema as it was given, where a reference needs it. */
const ORIGINAL = 'plugyard-original';

/**
 * Model APIs and MCP clients refuse a whole tool list over one input schema that is not a plain object schema.
 * This gives the schema that every caller is shown, which allows all that the plugin's own allows.
 * Calls are still checked against the plugin's own.
 */
export function repairInputSchema(given: JsonObject | undefined, note: (repair: string) => void): JsonObject {
  if (!given) return { type: 'object', properties: {} };
  if (given.type !== undefined && given.type !== 'object') {
    note(`its input schema has the type ${JSON.stringify(given.type)}, where it must have "object"`);
  }
  if ('required' in given && !Array.isArray(given.required)) note('the "required" of its input schema is not a list');
  const removed = [...MERGED_AT_TOP, ...DROPPED_AT_TOP].filter((keyword) => keyword in given);
  for (const keyword of removed) {
    const outcome = MERGED_AT_TOP.includes(keyword) ? 'its branches are shown merged' : 'it is not shown';
    note(`its input schema has ${keyword} at the top, which models do not accept, so ${outcome}`);
  }

  const { properties, required } = mergeBranches(given);
  // Without the branches, `unevaluatedProperties` would refuse fields that only they allow.
  const omitted = removed.length > 0 ? [...removed, 'unevaluatedProperties'] : [];
  const repaired: JsonObject = {
    ...filterKeywords(withoutIgnoredKeywords(given, dialectOf(given)), (keyword) => !omitted.includes(keyword)),
    type: 'object',
    properties: Object.fromEntries(properties),
    required,
  };
  if (required.length === 0 && !Array.isArray(given.required)) delete repaired.required;
  if (typeof given.$schema !== 'string') delete repaired.$schema;

  const hasOddProperty = isJsonObject(given.properties) && !Object.values(given.properties).every(isJsonObject);
  const isReshaped = removed.length > 0 || given.type !== 'object' || hasOddProperty;
  return rewriteSchema(isReshaped ? keepReferences(repaired, given) : repaired, forClients);
}

export function repairOutputSchema(
  schema: JsonObject | undefined,
  note: (repair: string) => void,
): JsonObject | undefined {
  if (!schema) return undefined;
  if (schema.type === 'object') return findExactNumber(schema) ? rewriteSchema(schema, withRoundedLimits) : schema;
  note('its output schema does not have the type "object", so it is left out');
  return undefined;
}

/** Masking a secret changes a string, so for a plugin that has secrets, callers are promised nothing of a string's form. */
export function maskableSchema(schema: JsonObject): JsonObject {
  return rewriteSchema(schema, (part) => filterKeywords(part, (keyword) => !FORM_OF_STRINGS.includes(keyword)));
}

/** A reference to a part that the repair has moved or changed must still mean what it meant. */
function keepReferences(repaired: JsonObject, given: JsonObject): JsonObject {
  const inner = subschemasOf(given);
  if ([given, ...inner].some(refersByName) || inner.some((schema) => '$id' in schema)) return outline(repaired);
  const isMoved = (ref: Json | undefined): ref is string => isPointerRef(ref) && !DEFINITION.test(ref);
  if (!inner.some(({ $ref }) => isMoved($ref))) return repaired;

  const original = filterKeywords(given, (keyword) => !['$schema', '$id', '$defs', 'definitions'].includes(keyword));
  const $defs = { ...(isJsonObject(given.$defs) && given.$defs), [ORIGINAL]: original };
  return rewriteSchema({ ...repaired, $defs }, (schema) =>
    isMoved(schema.$ref) ? { ...schema, $ref: `#/$defs/${ORIGINAL}${schema.$ref.slice(1)}` } : schema,
  );
}

function refersByName(schema: JsonObject): boolean {
  return ('$ref' in schema && !isPointerRef(schema.$ref)) || '$dynamicRef' in schema || '$recursiveRef' in schema;
}

/** Only the fields' names, types and descriptions, for a schema whose references cannot be followed. */
function outline({ properties, required }: JsonObject): JsonObject {
  const describe = (field: Json): JsonObject =>
    filterKeywords(field as JsonObject, (keyword) => ['type', 'nullable', 'description', 'default'].includes(keyword));
  return { type: 'object', properties: mapMembers(properties as JsonObject, describe), ...(required && { required }) };
}

function forClients(given: JsonObject): JsonObject {
  const { type, items } = given;
  const lacksItems = (items ?? null) === null && (Array.isArray(type) ? type.includes('array') : type === 'array');
  if (!lacksItems && !('x-mcp-header' in given)) return withRoundedLimits(given);
  // `x-mcp-header` is between the host and an HTTP plugin, and a client drops a tool that uses it wrongly.
  const { 'x-mcp-header': _, ...schema } = given;
  // OpenAI and VS Code refuse an array that has no `items`.
  if (lacksItems) schema.items = {};
  return withRoundedLimits(schema);
}

/** A limit must be a number for every reader, so it is rounded, and left out where that would make it stricter. */
function withRoundedLimits(given: JsonObject): JsonObject {
  if (!Object.values(given).some((value) => value instanceof ExactNumber)) return given;
  const schema = { ...given };
  for (const [keyword, limit] of Object.entries(schema)) {
    if (!(limit instanceof ExactNumber) || !/^(exclusive)?m(in|ax|ultipleOf)/i.test(keyword)) continue;
    const rounded = Number(limit.text);
    const slack = compareNumbers(rounded, limit) * (/max/i.test(keyword) ? 1 : -1);
    if (Number.isFinite(rounded) && (slack === 0 || (slack > 0 && keyword !== 'multipleOf'))) schema[keyword] = rounded;
    else delete schema[keyword];
  }
  return schema;
}
