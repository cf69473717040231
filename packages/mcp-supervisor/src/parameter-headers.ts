import { isJsonNumber, isJsonObject, type Json, type JsonObject, quote } from '@plugyard/core';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_TYPES = ['string', 'integer', 'boolean'];
/** Printable ASCII with no space at either end, which does not look like the encoded form. */
const PLAIN_VALUE = /^(?!=\?base64\?.*\?=$)[!-~](?:[ -~]*[!-~])?$/;

/** Over HTTP, revision 2026-07-28 repeats in a header each argument that its schema marks with `x-mcp-header`. */
export function parameterHeaders(schema: Json | undefined, value: Json | undefined): [string, string][] {
  if (!isJsonObject(schema) || value === undefined) return [];
  if (typeof value === 'object' && !isJsonNumber(value)) {
    const { properties } = schema;
    if (!isJsonObject(properties) || !isJsonObject(value)) return [];
    return Object.entries(value).flatMap(([key, member]) => parameterHeaders(properties[key], member));
  }

  const name = schema['x-mcp-header'];
  if (typeof name !== 'string' || !HEADER_NAME.test(name)) return [];
  const text = String(value);
  return [[`Mcp-Param-${name}`, PLAIN_VALUE.test(text) ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`]];
}

/** What is wrong with a schema's use of `x-mcp-header`. The specification has a client leave such a tool out. */
export function headerProblem(schema: JsonObject | undefined): string | undefined {
  const seen = new Set<string>();
  for (const { 'x-mcp-header': name, type } of propertiesIn(schema)) {
    if (name === undefined) continue;
    if (typeof name !== 'string' || !HEADER_NAME.test(name)) return `its x-mcp-header ${quote(name)} is no header name`;
    if (seen.has(name.toLowerCase())) return `it has the x-mcp-header ${name} twice`;
    if (typeof type === 'string' && !HEADER_TYPES.includes(type))
      return `its x-mcp-header ${name} is on a field of type ${type}`;
    seen.add(name.toLowerCase());
  }
  return undefined;
}

function propertiesIn(schema: JsonObject | undefined): JsonObject[] {
  const properties = isJsonObject(schema?.properties) ? Object.values(schema.properties).filter(isJsonObject) : [];
  return properties.flatMap((property) => [property, ...propertiesIn(property)]);
}
