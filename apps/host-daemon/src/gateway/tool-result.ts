import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/server';
import { isJsonObject, type ToolResult } from '@plugyard/core';
import { resultWithCommand } from '../remedies.js';
import { toResource } from './assets.js';

/** An earlier client refuses a result that holds a link. */
const FIRST_REVISION_WITH_LINKS = '2025-06-18';

/** A failure is a result too, and not a protocol error, so that the model reads its cause and its hint. */
export function toCallResult(given: ToolResult, revision: string): CallToolResult {
  const result = resultWithCommand(given);
  if (!result.ok) {
    const { message, hint } = result.error;
    return { content: [{ type: 'text', text: hint ? `${message}\n${hint}` : message }], isError: true };
  }
  const { text, data, images = [], assets = [], masked } = result;
  const linked = revision < FIRST_REVISION_WITH_LINKS ? [] : assets;
  const content: ContentBlock[] = [
    { type: 'text', text },
    ...(masked ? [{ type: 'text' as const, text: masked.message }] : []),
    ...images.map((image) => ({ type: 'image' as const, ...image })),
    ...linked.map((asset) => ({ type: 'resource_link' as const, ...toResource(asset) })),
  ];
  return isJsonObject(data) ? { content, structuredContent: data } : { content };
}
