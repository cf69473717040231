import type { ToolResult } from '@plugyard/core';
import { createMasker, type Masker } from '@plugyard/secrets-store';
import { describeMasking, type Masks } from '../settings/masks.js';
import { maskBlocks } from './mask-content.js';

type Extras = Pick<ToolResult, 'content' | '_meta'>;

/**
 * Adds to `shown` what an MCP server sent beside the text of `result`, masked. Where `shown` has only the start of
 * the text, its `content` has all of it.
 */
export function withWhole(shown: ToolResult, result: ToolResult, masks: Masks, uncutText?: string): ToolResult {
  const { content = uncutText === undefined ? undefined : [{ type: 'text', text: uncutText }], _meta } = result;
  const extras: Extras = { ...(content && { content }), ...(_meta && { _meta }) };
  if (!result.ok) {
    const { data, rpcCode, instance } = result;
    const details = {
      ...(data !== undefined && { data: masks.message.json(data) }),
      ...(rpcCode && { rpcCode }),
      ...(instance && { instance }),
    };
    return { ...shown, ...maskExtras(extras, masks.message), ...details };
  }
  if (!content && !_meta) return shown;
  const masked = masks.secrets.length > 0 ? maskExtras(extras, masks.data) : extras;
  if (masked === extras || (shown.ok && shown.masked)) return { ...shown, ...masked };
  const found = masks.secrets.filter(({ value }) => maskExtras(extras, createMasker([value])) !== extras);
  return { ...shown, ...masked, ...describeMasking(found) };
}

function maskExtras(extras: Extras, masker: Masker): Extras {
  const [content, _meta] = [extras.content && maskBlocks(extras.content, masker), masker.json(extras._meta)];
  if (content === extras.content && _meta === extras._meta) return extras;
  return { ...(content && { content }), ...(_meta && { _meta }) };
}
