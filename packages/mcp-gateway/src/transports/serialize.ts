import { randomUUID } from 'node:crypto';
import { type CallToolResult, INTERNAL_ERROR, type JSONRPCMessage } from '@modelcontextprotocol/server';
import { restoreNumbersInText } from '@plugyard/core';
import { errorResponse } from '../json-rpc.js';
import { ListedTool } from '../tools/listed-tool.js';

/** Stands for a large part while the rest is serialized. It never leaves the process, so no plugin can send it. */
const PLACEHOLDER = randomUUID();

/**
 * A message as JSON between `before` and `after`, in pieces to be written in order. Images and a tool list are pieces of
 * their own, since they are JSON already, and `JSON.stringify` would scan and copy their megabytes.
 */
export function serialize(message: JSONRPCMessage, before = '', after = ''): string[] {
  const write = (value: object): string => before + restoreNumbersInText(JSON.stringify(value)) + after;
  try {
    if (!('result' in message)) return [write(message)];
    const { result } = message;
    const { content = [], tools } = result as Partial<CallToolResult>;
    if (isToolList(tools)) {
      const [start = '', end = ''] = write({ ...message, result: { ...result, tools: [PLACEHOLDER] } }).split(
        `"${PLACEHOLDER}"`,
      );
      return [start, ...tools.flatMap(({ pieces }) => [',', ...pieces]).slice(1), end];
    }
    const images: string[] = [];
    const rest = content.map((block) => {
      if (block.type !== 'image' || !needsNoEscaping(block.data)) return block;
      images.push(block.data);
      return { ...block, data: PLACEHOLDER };
    });
    if (images.length === 0) return [write(message)];
    const texts = write({ ...message, result: { ...result, content: rest } }).split(PLACEHOLDER);
    return texts.flatMap((text, at) => [text, ...images.slice(at, at + 1)]);
  } catch {
    // A plugin can send data that is nested deeper than `JSON.stringify` goes.
    const id = 'id' in message ? message.id : undefined;
    const error = errorResponse(id, INTERNAL_ERROR, 'The tool ran, but its result is nested too deeply to send.');
    return serialize(error, before, after);
  }
}

function isToolList(value: unknown): value is ListedTool[] {
  return Array.isArray(value) && value[0] instanceof ListedTool;
}

/** An image from a remote worker may not be valid base64. Four searches are much faster than one regular expression. */
function needsNoEscaping(data: string): boolean {
  return !['"', '\\', '\n', '\r'].some((character) => data.includes(character));
}
