import { isJsonNumber, isJsonObject, type Json } from '@plugyard/core';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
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
