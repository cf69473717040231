import { tryOr } from './errors.js';
import { isJsonObject, type Json, type JsonObject } from './json.js';

export type Dialect = 'draft-04' | 'draft-06' | 'draft-07' | '2019-09' | '2020-12';

/** MCP says that a schema with no `$schema` is of 2020-12. */
export function dialectOf({ $schema }: JsonObject): Dialect {
  const named = typeof $schema === 'string' ? /draft-0[467]|2019-09/.exec($schema) : null;
  return (named?.[0] as Dialect | undefined) ?? '2020-12';
}

/** The given JSON Schemas and all that they draw in through local references and combinators, each once. */
export function expandSchemas(given: (Json | undefined)[], root: JsonObject): JsonObject[] {
  const schemas = new Set(given.filter(isJsonObject));
  for (const { $ref, allOf, anyOf, oneOf } of schemas) {
    for (const drawn of [resolveRef($ref, root), allOf, anyOf, oneOf].flat())
      if (isJsonObject(drawn)) schemas.add(drawn);
  }
  return [...schemas];
}

/**
 * The fields that a caller must give: those under `required` that have no default, since a tool fills in a default
 * itself. `outer` holds the schemas that `schema` is a branch of, which may declare the default.
 */
export function requiredFields(schema: JsonObject, root: JsonObject = schema, outer: JsonObject[] = []): string[] {
  if (!Array.isArray(schema.required)) return [];
  const declaring = [...outer, ...expandSchemas([schema], root)];
  const hasDefault = (name: string): boolean => {
    const declarations = declaring.map(({ properties }) => memberOf(properties, name));
    return expandSchemas(declarations, root).some((declaration) => 'default' in declaration);
  };
  return schema.required.filter((name) => typeof name === 'string').filter((name) => !hasDefault(name));
}

/** The values that a schema lists under `enum` or `const`. */
export function choicesOf({ enum: listed, const: only }: JsonObject): Json[] {
  if (Array.isArray(listed)) return listed;
  return only === undefined ? [] : [only];
}

/** Whether a `$ref` names a place in its own schema by a JSON Pointer, and not by an anchor or an address. */
export function isPointerRef(ref: Json | undefined): ref is string {
  return typeof ref === 'string' && /^#(\/|$)/.test(ref);
}

/** Undefined unless `ref` is a pointer to something in `root`. */
export function resolveRef(ref: Json | undefined, root: JsonObject): Json | undefined {
  return tryOr(undefined, () => (isPointerRef(ref) ? valueAt(root, stepsOf(decodeURIComponent(ref))) : undefined));
}

/** The keys and indexes of a JSON Pointer. */
export function stepsOf(pointer: string): string[] {
  const [, ...steps] = pointer.split('/');
  return steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function valueAt(root: Json | undefined, steps: readonly string[]): Json | undefined {
  return steps.reduce(memberOf, root);
}

/** An object's own member, or an array's item. */
export function memberOf(value: Json | undefined, key: string): Json | undefined {
  if (Array.isArray(value)) return /^\d+$/.test(key) ? value[Number(key)] : undefined;
  return isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}
