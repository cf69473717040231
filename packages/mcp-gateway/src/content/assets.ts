import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import {
  INVALID_PARAMS,
  type ListResourcesResult,
  ProtocolError,
  type ReadResourceResult,
  ResourceNotFoundError,
} from '@modelcontextprotocol/server';
import {
  ASSET_URI_PREFIX,
  type Asset,
  type Caller,
  formatBytes,
  type OfferedResource,
  PlugyardError,
  usableAsset,
} from '@plugyard/core';
import { invalidCursor } from '../json-rpc.js';
import type { AssetReader, WithRemedy } from '../options.js';

const PAGE_SIZE = 100;
/** In base64 this just fits the 10 MiB that the SDKs' stdio clients accept in one message. */
const MAX_READ_BYTES = 7_500_000;
const TEXT_TYPE = /^text\/|[/+](json|xml|yaml)$|^application\/x-subrip$/;

export const ASSET_TEMPLATE = {
  name: 'asset',
  uriTemplate: `${ASSET_URI_PREFIX}{id}`,
  description: 'A file in the media library.',
};

export function toResource({ id, name, mimeType, size }: Asset): OfferedResource {
  return { uri: `${ASSET_URI_PREFIX}${id}`, name, mimeType, size };
}

export async function listAssets(
  assets: AssetReader,
  caller: Caller,
  cursor: string | undefined,
): Promise<ListResourcesResult> {
  if (cursor !== undefined && !(await find(assets, caller, cursor))) throw invalidCursor();
  const createdBy = caller.ownAssetsOnly ? caller.id : undefined;
  const found = await assets.list({ before: cursor, createdBy, limit: PAGE_SIZE + 1 });
  const page = found.slice(0, PAGE_SIZE);
  return {
    resources: page.map(toResource) as ListResourcesResult['resources'],
    ...(found.length > PAGE_SIZE && { nextCursor: page.at(-1)?.id }),
  };
}

export async function readAsset(
  assets: AssetReader,
  caller: Caller,
  uri: string,
  withRemedy: WithRemedy,
): Promise<ReadResourceResult> {
  const asset = await find(assets, caller, uri.slice(ASSET_URI_PREFIX.length));
  if (!asset) throw new ResourceNotFoundError(uri);
  const { id, name, size, mimeType } = asset;
  if (size > MAX_READ_BYTES) {
    const cause = `${name} has ${formatBytes(size)}, and a read holds at most ${formatBytes(MAX_READ_BYTES)}.`;
    throw new ProtocolError(INVALID_PARAMS, withRemedy(cause, { action: 'export-asset', asset: id }));
  }
  const bytes = await buffer(await assets.read(id));
  const isText = TEXT_TYPE.test(mimeType) && isUtf8(bytes);
  return {
    contents: [{ uri, mimeType, ...(isText ? { text: bytes.toString() } : { blob: bytes.toString('base64') }) }],
  };
}

/** An asset that the caller may not use is not found. */
async function find(assets: AssetReader, caller: Caller, id: string): Promise<Asset | undefined> {
  try {
    return usableAsset(await assets.get(id), caller);
  } catch (error) {
    if (error instanceof PlugyardError && ['NOT_FOUND', 'NOT_ALLOWED'].includes(error.code)) return undefined;
    throw error;
  }
}
