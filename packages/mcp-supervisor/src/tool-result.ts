import {
  type ContentBlock,
  failure,
  isJsonObject,
  type Json,
  success,
  toErrorInfo,
  type ToolFailure,
  type ToolImage,
  type ToolResult,
} from '@plugyard/core';
import { resultMeta, toBlock } from './content-blocks.js';
import { Interrupted, RpcError } from './errors.js';
import { objectsIn } from './fields.js';
import { unfitForModels } from './images.js';

const MAX_IMAGES = 4;

/** Turns the result of `tools/call` into ours. One odd content block never costs the others. */
export function toToolResult(result: Json): ToolResult {
  if (!isJsonObject(result)) return failure('REPLY_INVALID', 'The result of the call is not a JSON object.');
  if (!Array.isArray(result.content ?? []))
    return failure('REPLY_INVALID', 'The "content" of the result is not an array.');

  const content = objectsIn(result.content)
    .map(toBlock)
    .filter((block) => block !== undefined);
  const images: ToolImage[] = [];
  const data = result.structuredContent ?? undefined;
  const text = content
    .map((block) => textFor(block, images))
    .filter(Boolean)
    .join('\n');
  if (text && isJustText(content) && data === undefined && !result.isError && !result._meta) return { ok: true, text };
  const whole = {
    ...(data !== undefined && { data }),
    ...(!isJustText(content) && { content }),
    ...resultMeta(result),
  };
  if (result.isError) {
    const reason = text || (data === undefined ? 'The tool failed and gave no reason.' : success(data).text);
    return { ...failure('TOOL_FAILED', reason), ...whole };
  }
  return { ok: true, text: text || describeWordless(data, images), ...whole, ...(images.length > 0 && { images }) };
}

/** The result of a call that has none from the server. */
export function toToolFailure(error: unknown): ToolFailure {
  if (error instanceof Interrupted) return { ok: false, error: error.ofCall() };
  if (!(error instanceof RpcError)) return { ok: false, error: toErrorInfo(error) };
  const { rpcCode, data } = error;
  return { ok: false, error: error.toJSON(), rpcCode, ...(data !== undefined && { data }) };
}

/** With no blocks at all, the text that stands in for them is the content too. */
function isJustText([first, second]: ContentBlock[]): boolean {
  return !first || (!second && first.type === 'text' && first.text !== '' && !first.annotations && !first._meta);
}

/** The text that stands for a block. An image that a model can take is added to `images` instead. */
function textFor(block: ContentBlock, images: ToolImage[]): string | undefined {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'image': {
      const problem = images.length < MAX_IMAGES ? unfitForModels(block) : `a result holds at most ${MAX_IMAGES}`;
      if (!problem) images.push({ mimeType: block.mimeType, data: block.data });
      return problem && `[An image was left out: ${problem}.]`;
    }
    case 'audio':
      return '[audio content]';
    case 'resource':
      return block.resource.text ?? `[A binary resource: ${block.resource.uri}]`;
    case 'resource_link': {
      const link = `[${block.title || block.name}](${block.uri})`;
      return block.description ? `${link}: ${block.description}` : link;
    }
  }
}

function describeWordless(data: Json | undefined, images: ToolImage[]): string {
  if (data !== undefined || images.length === 0) return success(data).text;
  return images.length === 1 ? '[1 image]' : `[${images.length} images]`;
}
