import { parseJson, stringifyJson } from './exact-json.js';
import { copyJson, type JsonObject } from './json.js';
import type { Tool } from './tools.js';

/** A tool whose input schema is still text. Schemas are most of a tool list, and passing one on needs no parsing. */
export interface SerializedTool extends Omit<Tool, 'inputSchema'> {
  inputSchemaJson: string;
}

const parsed = new WeakMap<SerializedTool, Tool>();

export function serializeTool({ inputSchema, ...rest }: Tool): SerializedTool {
  return { inputSchemaJson: stringifyJson(inputSchema), ...rest };
}

/** A copy, which the caller may change. */
export function parseTool({ inputSchemaJson, ...rest }: SerializedTool): Tool {
  return Object.assign(copyJson(rest), { inputSchema: parseJson<JsonObject>(inputSchemaJson) });
}

/** For a reader that changes nothing: each tool is parsed once. */
export function sharedTool(tool: SerializedTool): Tool {
  const shared = parsed.get(tool) ?? parseTool(tool);
  parsed.set(tool, shared);
  return shared;
}
