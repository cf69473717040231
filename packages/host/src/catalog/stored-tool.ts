import { type JsonObject, type OfferedTool, parseJson, stringifyJson } from '@plugyard/core';
import { repairInputSchema } from '../schemas/repair-schema.js';

/** A tool as the catalog keeps it. */
export interface StoredTool extends OfferedTool {
  /** In place of `inputSchema`, for one that needs no repair. It can then be listed without being parsed. */
  soundSchemaJson?: string;
}

export function toStoredTool(tool: OfferedTool): StoredTool {
  const { inputSchema, ...rest } = tool;
  const json = stringifyJson(inputSchema);
  const isSound = json === stringifyJson(repairInputSchema(inputSchema, () => {}));
  return isSound ? { soundSchemaJson: json, ...rest } : tool;
}

export function toOfferedTool({ soundSchemaJson, ...tool }: StoredTool): OfferedTool {
  return soundSchemaJson === undefined ? tool : { ...tool, inputSchema: parseJson<JsonObject>(soundSchemaJson) };
}
