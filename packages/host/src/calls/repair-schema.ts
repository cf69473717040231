import { isJsonObject, type JsonObject } from '@plugyard/core';

const COMBINATORS = ['oneOf', 'anyOf', 'allOf'] as const;

/**
 * Model APIs and MCP clients refuse a whole tool list over one input schema that is not a plain object schema.
 * This gives the schema to show them. Calls are still checked against the one that the plugin gave.
 */
export function repairInputSchema(schema: JsonObject | undefined, note: (repair: string) => void): JsonObject {
  if (!schema) return { type: 'object', properties: {} };
  if (schema.type !== undefined && schema.type !== 'object') {
    note(`its input schema has the type ${JSON.stringify(schema.type)}, where it must have "object"`);
  }
  const repaired: JsonObject = { ...schema, type: 'object', properties: propertiesOf(schema) };
  for (const combinator of COMBINATORS.filter((keyword) => keyword in schema)) {
    note(`its input schema has ${combinator} at the top, which models do not accept, so its branches are shown merged`);
    const branches = Array.isArray(schema[combinator]) ? schema[combinator].filter(isJsonObject) : [];
    repaired.properties = Object.fromEntries(
      [...branches, repaired].flatMap((part) => Object.entries(propertiesOf(part))),
    );
    delete repaired[combinator];
  }
  if ('required' in schema && !Array.isArray(schema.required)) {
    note('the "required" of its input schema is not a list');
    delete repaired.required;
  }
  return repaired;
}

export function repairOutputSchema(
  schema: JsonObject | undefined,
  note: (repair: string) => void,
): JsonObject | undefined {
  if (!schema || schema.type === 'object') return schema;
  note('its output schema does not have the type "object", so it is left out');
  return undefined;
}

function propertiesOf(schema: JsonObject): JsonObject {
  return isJsonObject(schema.properties) ? schema.properties : {};
}
