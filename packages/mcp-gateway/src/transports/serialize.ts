import { randomUUID } from 'node:crypto';
import { type CallToolResult, INTERNAL_ERROR, type JSONRPCMessage } from '@modelcontextprotocol/server';
import { restoreNumbersInText } from '@plugyard/core';
import { errorResponse } from '../json-rpc.js';

/** A placeholder for an image's data while the rest is serialized. It never leaves the process, so no plugin can send it. */
const PLACEHOLDER = randomUUID();

/**
 * A message as JSON between `before` and `after`, in pieces to be written in order. An image is a piece of its own:
 * base64 needs no escaping, and `JSON.stringify` would scan and copy its megabytes.
 */
export function serialize(message: JSONRPCMessage, before = '', after = ''): string[] {
  const content = 'result' in message ? (message.result as Partial<CallToolResult>).content : undefined;
  const images = content?.filter((block) => block.type === 'image').filter(({ data }) => needsNoEscaping(data)) ?? [];
  try {
    if (images.length === 0) return [before + restoreNumbersInText(JSON.stringify(message)) + after];
    const blocks = new Set<unknown>(images);
    const json = JSON.stringify(message, (_, value) => (blocks.has(value) ? { ...value, data: PLACEHOLDER } : value));
    return (before + restoreNumbersInText(json) + after)
      .split(PLACEHOLDER)
      .flatMap((text, at) => [text, images[at]?.data ?? []].flat());
  } catch {
    // A plugin can send data that is nested deeper than `JSON.stringify` goes.
    const id = 'id' in message ? message.id : undefined;
    const error = errorResponse(id, INTERNAL_ERROR, 'The tool ran, but its result is nested too deeply to send.');
    return serialize(error, before, after);
  }
}

/** An image from a remote worker may not be valid base64. Four searches are much faster than one regular expression. */
function needsNoEscaping(data: string): boolean {
  return !['"', '\\', '\n', '\r'].some((character) => data.includes(character));
}
