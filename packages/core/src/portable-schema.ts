import { stringifyJson } from './exact-json.js';
import { isJsonObject, type Json, type JsonObject } from './json.js';
import { choicesOf, expandSchemas, resolveRef } from './schema.js';
import { truncate } from './text.js';

const MAX_DESCRIPTION_LENGTH = 10_000;
/** References can form a cycle, or multiply. What lies past these limits is shown as allowing anything. */
const MAX_DEPTH = 10;
const MAX_SUBSCHEMAS = 2000;
/** Past this many subschemas, a definition that has been written out is not written out again. */
const MAX_SUBSCHEMAS_WITH_REPEATS = 200;
const MAX_CHOICES = 500;

const TYPES = new Set<Json>(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']);
const BOUNDS = ['minimum', 'maximum'];
const SIZES = ['minLength', 'maxLength', 'minItems', 'maxItems'];
/** Each is refused by some provider, at least with some values, so the model reads them in the description. */
const DESCRIBED = ['format', 'pattern', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'];
/** Anthropic's rule for the names of a tool's arguments. */
const ARGUMENT_NAME = /^[\w.-]{1,64}$/;

/**
 * Any input schema, however odd or invalid, in the small part of JSON Schema that model providers share. One schema
 * outside it makes a provider refuse the whole request. What is left out is still checked when the tool is called.
 */
export function portableSchema(root: JsonObject): JsonObject & { type: 'object' } {
  const seen = new Set<JsonObject>();
  let count = 0;

  function convert(given: Json | undefined, outer: JsonObject[]): JsonObject {
    if (!isJsonObject(given) || ++count > MAX_SUBSCHEMAS) return {};
    const parts = partsOf(given, root);
    const schema: JsonObject = Object.assign({}, ...parts.toReversed());
    const own = ownKeywords(schema);
    const isRepeat = count > MAX_SUBSCHEMAS_WITH_REPEATS && parts.some((part) => seen.has(part));
    const isCut = isRepeat || outer.length >= MAX_DEPTH || parts.some((part) => outer.includes(part));
    for (const part of parts) seen.add(part);
    const inner = (subschema: Json | undefined): JsonObject =>
      isCut ? {} : convert(subschema, [...outer, parts.at(-1) ?? given]);
    const types = [own.type].flat();

    const branches = [schema.anyOf ?? schema.oneOf].flat().filter(isJsonObject);
    if (branches.length > 0 && !isCut) own.anyOf = branches.map(inner);
    if (types.includes('array')) {
      const items = [schema.prefixItems, schema.items].flat().filter(isJsonObject);
      own.items = items.length > 1 ? { anyOf: items.map(inner) } : inner(items[0]);
    }
    const fields = fieldsOf(parts);
    if (fields.length > 0 && !isCut) {
      const properties = Object.fromEntries(fields.map(([name, field]) => [name, inner(field)]));
      Object.assign(own, { properties }, requiredOf(parts, properties));
    }
    const { additionalProperties: others } = schema;
    if (isJsonObject(others)) own.additionalProperties = Object.keys(others).length === 0 || inner(others);
    else if (typeof others === 'boolean' && !isCut && !schema.patternProperties) own.additionalProperties = others;
    return own;
  }

  const fields = fieldsOf(expandSchemas([root], root)).map(([name, field]) => [name, convert(field, [root])] as const);
  const properties = Object.fromEntries(fields.filter(([name]) => ARGUMENT_NAME.test(name)));
  const odd = fields.filter(([name]) => !ARGUMENT_NAME.test(name));
  const isClosed = root.additionalProperties === false && !root.patternProperties;
  return {
    type: 'object',
    properties,
    ...requiredOf(partsOf(root, root), properties),
    ...(isClosed && { additionalProperties: false }),
    ...(odd.length > 0 && {
      additionalProperties: true,
      description: portableText(`It also takes these arguments: ${stringifyJson(Object.fromEntries(odd))}`),
    }),
  };
}

/** Of a bounded length, and without half of a surrogate pair, which providers refuse as invalid JSON. */
export function portableText(text: string): string {
  return truncate(text, MAX_DESCRIPTION_LENGTH).toWellFormed();
}

/** A schema, and those that apply to the same value through `$ref` and `allOf`. */
function partsOf(schema: JsonObject, root: JsonObject): JsonObject[] {
  const parts = new Set([schema]);
  for (const { $ref, allOf } of parts) {
    for (const part of [resolveRef($ref, root), allOf].flat()) if (isJsonObject(part)) parts.add(part);
  }
  return [...parts];
}

/** Where several parts declare a field, the first counts. */
function fieldsOf(parts: JsonObject[]): [string, Json][] {
  const fields = new Map<string, Json>();
  for (const { properties } of parts) {
    for (const [name, field] of Object.entries(isJsonObject(properties) ? properties : {}))
      if (field !== false && !fields.has(name)) fields.set(name.toWellFormed(), field);
  }
  return [...fields];
}

function requiredOf(parts: JsonObject[], properties: JsonObject): JsonObject {
  const listed = parts.flatMap(({ required }) => (Array.isArray(required) ? required : []));
  const required = Object.keys(properties).filter((name) => listed.includes(name));
  return required.length > 0 ? { required } : {};
}

/** The keywords that hold no schema, each only with a value that is valid for it. */
function ownKeywords(schema: JsonObject): JsonObject {
  const own: JsonObject = {};
  const types = [...new Set([schema.type ?? [], schema.nullable === true && schema.type ? 'null' : []].flat())];
  if (types.length > 0 && types.every((type) => TYPES.has(type)))
    own.type = types.length > 1 ? types : (types[0] as Json);
  for (const keyword of [...BOUNDS, ...SIZES]) {
    const limit = schema[keyword];
    if (typeof limit !== 'number' || Math.abs(limit) > Number.MAX_SAFE_INTEGER) continue;
    if (BOUNDS.includes(keyword) || (Number.isInteger(limit) && limit >= 0)) own[keyword] = limit;
  }

  const notes = DESCRIBED.flatMap((keyword) => (keyword in schema ? note(keyword, schema[keyword]) : []));
  // Gemini takes only strings in an `enum`, and no empty one.
  const choices = [...new Set(choicesOf(schema))];
  const isEnum = choices.length <= MAX_CHOICES && choices.every((choice) => isPlainText(choice) && choice !== '');
  if (choices.length > 0 && isEnum) own.enum = choices;
  else if (choices.length > 0) notes.push(note('one of', choices));
  const { default: usual, description = schema.title } = schema;
  if (isPlainText(usual) || typeof usual === 'number' || typeof usual === 'boolean') own.default = usual;
  else if (usual !== undefined && usual !== null) notes.push(note('default', usual));
  const text = [typeof description === 'string' ? description : '', ...notes].filter(Boolean).join(' ');
  return text ? { ...own, description: portableText(text) } : own;
}

function note(keyword: string, value: Json | undefined): string {
  return `(${keyword}: ${typeof value === 'string' ? value : stringifyJson(value)})`;
}

function isPlainText(value: Json | undefined): value is string {
  return typeof value === 'string' && value === portableText(value);
}
