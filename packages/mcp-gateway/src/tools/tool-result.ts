import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/server';
import { isJsonObject, noticesOf, type ToolResult } from '@plugyard/core';
import type { WithRemedy } from '../options.js';
import { toResource } from '../resources/assets.js';

/** A client of an earlier revision rejects a result that holds a link. */
const FIRST_REVISION_WITH_LINKS = '2025-06-18';

/** A failure is a result too, and not a protocol error, so that the model reads its cause and its hint. */
export function toCallResult(result: ToolResult, revision: string, withRemedy: WithRemedy): CallToolResult {
  if (!result.ok) {
    const { message } = result.error;
    const hint = withRemedy(result.error.hint, result.error.remedy);
    return { content: [{ type: 'text', text: hint ? `${message}\n${hint}` : message }], isError: true };
  }
  const { text, data, images = [], assets = [] } = result;
  const linked = revision < FIRST_REVISION_WITH_LINKS ? [] : assets;
  const content: ContentBlock[] = [
    { type: 'text', text },
    ...noticesOf(result).map(({ message, remedy }) => ({ type: 'text' as const, text: withRemedy(message, remedy) })),
    ...images.map((image) => ({ type: 'image' as const, ...image })),
    ...linked.map((asset) => ({ type: 'resource_link' as const, ...toResource(asset) })),
  ];
  return isJsonObject(data) ? { content, structuredContent: data } : { content };
}
