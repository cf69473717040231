import { join } from 'node:path';
import { Readable } from 'node:stream';
import { ASSET_URI_PREFIX, type ContentBlock, type ToolResult } from '@plugyard/core';
import mime from 'mime';
import type { Workspace } from '../store/workspace.js';
import { type AssetLibrary, type Draft, type Provenance, writeDraft } from './library.js';

interface Binary {
  base64: string;
  mimeType: string | undefined;
  name: string;
}

/** Takes the binary blocks of a result into the library, and gives the result with links in their place. */
export async function storeBinaryBlocks(
  result: ToolResult,
  provenance: Provenance,
  { assets: library, workspace }: { assets: AssetLibrary; workspace: Workspace },
): Promise<ToolResult> {
  const { content = [] } = result;
  const found = content.flatMap((block) => {
    const binary = binaryIn(block);
    return binary ? [{ block, ...binary }] : [];
  });
  if (found.length === 0) return result;
  await using folder = workspace.tempFolder('blocks');
  const drafts: Draft[] = [];
  for (const [index, { base64, mimeType, name }] of found.entries()) {
    const extension = !mime.getType(name) && mime.getExtension(mimeType ?? '');
    const bytes = Readable.from([Buffer.from(base64, 'base64')]);
    const draft = await writeDraft(bytes, join(folder.path, `${index}`), extension ? `${name}.${extension}` : name);
    drafts.push({ ...draft, contentType: mimeType });
  }
  const assets = await library.accept(drafts, provenance);
  const links = assets.map(({ id, name, mimeType, size }): ContentBlock => {
    return { type: 'resource_link', uri: ASSET_URI_PREFIX + id, name, mimeType, size };
  });
  const linkFor = new Map(found.map(({ block }, index) => [block, links[index]]));
  const linked = content.map((block) => linkFor.get(block) ?? block);
  return { ...result, content: linked, assets: [...(result.assets ?? []), ...assets] };
}

function binaryIn(block: ContentBlock): Binary | undefined {
  if (block.type === 'image' || block.type === 'audio')
    return { base64: block.data, mimeType: block.mimeType, name: block.type };
  if (block.type !== 'resource' || block.resource.blob === undefined) return undefined;
  const { blob, mimeType, uri } = block.resource;
  return { base64: blob, mimeType, name: /[^/:]+$/.exec(uri.replace(/[?#].*/, ''))?.[0] ?? 'resource' };
}
