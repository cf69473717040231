import { isJsonObject, type Json, type JsonObject, type ToolSuccess, tryParseJson } from '@plugyard/core';
import type { WorkflowNode } from '../workflow.js';

/** The host replaces a script's files by ids, so the outputs that are named after the files read those. */
const FILE_OUTPUTS = new Map([
  ['artifact', 'asset_id'],
  ['artifacts', 'asset_ids'],
]);

/** What other nodes can read of a result. A declared output that the result lacks is `null`. */
export function takeOutputs(node: WorkflowNode, result: ToolSuccess): JsonObject {
  const own = ownOutputs(node, result);
  return result.assets?.length ? { assets: result.assets.map(({ id }) => id), ...own } : own;
}

function ownOutputs({ outputs }: WorkflowNode, result: ToolSuccess): JsonObject {
  const whole = valueOf(result);
  if (!outputs) return { output: whole };
  const members = new Map(isJsonObject(whole) ? Object.entries(whole) : []);
  return Object.fromEntries(
    outputs.map((key) => [key, members.get(key) ?? members.get(FILE_OUTPUTS.get(key) ?? key) ?? null]),
  );
}

function valueOf({ data, text }: ToolSuccess): Json {
  if (data !== undefined) return data;
  const parsed = tryParseJson(text);
  return isJsonObject(parsed) ? parsed : text;
}
