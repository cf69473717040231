import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import {
  INVALID_PARAMS,
  type ListResourcesResult,
  ProtocolError,
  type ReadResourceResult,
  type Resource,
  ResourceNotFoundError,
  type Server,
} from '@modelcontextprotocol/server';
import { type Asset, type Caller, formatBytes, PlugyardError, usableAsset } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import { agentCaller, type Client } from '../access/client.js';

const URI_PREFIX = 'plugyard://assets/';
const PAGE_SIZE = 100;
/** In base64 this just fits the 10 MiB that the SDKs' stdio clients take in one message. */
export const MAX_READ_BYTES = 7_500_000;
const TEXT_TYPE = /^text\/|[/+](json|xml|yaml)$|^application\/x-subrip$/;

/** Serves the media library as resources. */
export function serveAssets(server: Server, host: Host, client: Client): void {
  const caller = agentCaller(client);
  server.setRequestHandler('resources/list', ({ params }) => listAssets(host, caller, params?.cursor));
  server.setRequestHandler('resources/read', ({ params }) => readAsset(host, caller, params.uri));
  server.setRequestHandler('resources/templates/list', () => ({
    resourceTemplates: [
      { name: 'asset', uriTemplate: `${URI_PREFIX}{id}`, description: 'A file in the media library.' },
    ],
  }));
}

export function toResource({ id, name, mimeType, size }: Asset): Resource {
  return { uri: `${URI_PREFIX}${id}`, name, mimeType, size };
}

async function listAssets(host: Host, caller: Caller, cursor: string | undefined): Promise<ListResourcesResult> {
  if (cursor !== undefined && !(await find(host, caller, cursor))) {
    throw new ProtocolError(INVALID_PARAMS, 'The cursor is not valid any more. List the resources from the start.');
  }
  const createdBy = caller.ownAssetsOnly ? caller.id : undefined;
  const found = await host.assets.list({ before: cursor, createdBy, limit: PAGE_SIZE + 1 });
  const page = found.slice(0, PAGE_SIZE);
  return { resources: page.map(toResource), ...(found.length > PAGE_SIZE && { nextCursor: page.at(-1)?.id }) };
}

async function readAsset(host: Host, caller: Caller, uri: string): Promise<ReadResourceResult> {
  const asset = uri.startsWith(URI_PREFIX) ? await find(host, caller, uri.slice(URI_PREFIX.length)) : undefined;
  if (!asset) throw new ResourceNotFoundError(uri);
  const { id, name, size, mimeType } = asset;
  if (size > MAX_READ_BYTES) {
    const cause = `${name} has ${formatBytes(size)}, and a read holds at most ${formatBytes(MAX_READ_BYTES)}.`;
    throw new ProtocolError(INVALID_PARAMS, `${cause} Get it with: plugyard assets export ${id} FILE`);
  }
  const bytes = await buffer(await host.assets.read(id));
  const isText = TEXT_TYPE.test(mimeType) && isUtf8(bytes);
  return {
    contents: [{ uri, mimeType, ...(isText ? { text: bytes.toString() } : { blob: bytes.toString('base64') }) }],
  };
}

/** An asset that the caller may not use is not found. */
async function find(host: Host, caller: Caller, id: string): Promise<Asset | undefined> {
  try {
    return usableAsset(await host.assets.get(id), caller);
  } catch (error) {
    if (error instanceof PlugyardError && ['NOT_FOUND', 'NOT_ALLOWED'].includes(error.code)) return undefined;
    throw error;
  }
}
