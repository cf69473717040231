import { isJsonObject, type Json, type JsonObject } from './json.js';

/** The given JSON Schemas and all that they draw in through local references and combinators, each once. */
export function expandSchemas(given: (Json | undefined)[], root: JsonObject): JsonObject[] {
  const schemas = new Set(given.filter(isJsonObject));
  for (const { $ref, allOf, anyOf, oneOf } of schemas) {
    const target = typeof $ref === 'string' && $ref.startsWith('#') ? follow($ref, root) : undefined;
    for (const drawn of [target, allOf, anyOf, oneOf].flat()) if (isJsonObject(drawn)) schemas.add(drawn);
  }
  return [...schemas];
}

function follow(pointer: string, root: JsonObject): Json | undefined {
  const steps = pointer.split('/').slice(1);
  return steps.reduce<Json | undefined>((at, step) => (isJsonObject(at) ? at[step] : undefined), root);
}
