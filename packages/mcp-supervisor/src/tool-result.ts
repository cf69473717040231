import {
  failure,
  isJsonNumber,
  isJsonObject,
  type Json,
  type JsonObject,
  success,
  type ToolImage,
  type ToolResult,
} from '@plugyard/core';
import { readImage } from './images.js';

const MAX_IMAGES = 4;

/** Turns the result of `tools/call` into ours. One odd content block never costs the others. */
export function toToolResult(result: Json): ToolResult {
  if (!isJsonObject(result)) return failure('REPLY_INVALID', 'The result of the call is not a JSON object.');
  if (result.resultType === 'input_required') {
    return failure('TOOL_FAILED', 'The tool asked for further input during the call, which Plugyard does not give.');
  }
  const content = result.content ?? [];
  if (!Array.isArray(content)) return failure('REPLY_INVALID', 'The "content" of the result is not an array.');

  const images: ToolImage[] = [];
  const data = result.structuredContent ?? undefined;
  const text = content.flatMap((block) => (isJsonObject(block) ? readBlock(block, images) : [])).join('\n');
  if (result.isError) {
    return failure(
      'TOOL_FAILED',
      text || (data === undefined ? 'The tool failed and gave no reason.' : success(data).text),
    );
  }
  return {
    ok: true,
    text: text || describeWordless(data, images),
    ...(data !== undefined && { data }),
    ...(images.length > 0 && { images }),
  };
}

/** The text that stands for a block. An image that can be passed on is added to `images` instead. */
function readBlock(block: JsonObject, images: ToolImage[]): string | [] {
  switch (block.type) {
    case 'text':
      // A hand-written server may put its data here as it is, and dropping that would read as "Done."
      return (typeof block.text === 'string' ? block.text : JSON.stringify(block.text ?? undefined, null, 2)) || [];
    case 'image': {
      const image = images.length < MAX_IMAGES ? readImage(block) : `a result holds at most ${MAX_IMAGES}`;
      if (typeof image === 'string') return `[An image was left out: ${image}.]`;
      images.push(image);
      return [];
    }
    case 'resource': {
      const { uri, text } = isJsonObject(block.resource) ? block.resource : block;
      return typeof text === 'string' ? text : `[A binary resource was left out: ${textOf(uri)}]`;
    }
    case 'resource_link': {
      const link = `[${textOf(block.title) || textOf(block.name)}](${textOf(block.uri)})`;
      return textOf(block.description) ? `${link}: ${textOf(block.description)}` : link;
    }
    default:
      return `[${textOf(block.type) || 'unknown'} content]`;
  }
}

function describeWordless(data: Json | undefined, images: ToolImage[]): string {
  if (data !== undefined || images.length === 0) return success(data).text;
  return images.length === 1 ? '[1 image]' : `[${images.length} images]`;
}

function textOf(value: Json | undefined): string {
  return typeof value === 'string' || isJsonNumber(value) ? String(value) : '';
}
