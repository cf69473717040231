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
import { type Asset, formatBytes, PlugyardError } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import { agentCaller, type Client, maySee } from '../access/client.js';

const URI_PREFIX = 'plugyard://assets/';
const PAGE_SIZE = 100;
/** In base64 this just fits the 10 MiB that the SDKs' stdio clients take in one message. */
const MAX_READ_BYTES = 7_500_000;
const TEXT_TYPE = /^text\/|[/+](json|xml|yaml)$|^application\/x-subrip$/;

/** Serves the media library as resources. */
export function serveAssets(server: Server, host: Host, client: Client): void {
  server.setRequestHandler('resources/list', ({ params }) => listAssets(host, client, params?.cursor));
  server.setRequestHandler('resources/read', ({ params }) => readAsset(host, client, params.uri));
  server.setRequestHandler('resources/templates/list', () => ({
    resourceTemplates: [
      { name: 'asset', uriTemplate: `${URI_PREFIX}{id}`, description: 'A file in the media library.' },
    ],
  }));
}

export function toResource({ id, name, mimeType, size }: Asset): Resource {
  return { uri: `${URI_PREFIX}${id}`, name, mimeType, size };
}

async function listAssets(host: Host, client: Client, cursor: string | undefined): Promise<ListResourcesResult> {
  const isVisible = await visibility(host, client);
  if (cursor !== undefined && !(await find(host, cursor))) {
    throw new ProtocolError(INVALID_PARAMS, 'The cursor is not valid any more. List the resources from the start.');
  }
  const visible: Asset[] = [];
  let before = cursor;
  do {
    const batch = await host.assets.list({ before, limit: PAGE_SIZE + 1 });
    visible.push(...batch.filter(isVisible));
    before = batch[PAGE_SIZE]?.id;
  } while (before !== undefined && visible.length <= PAGE_SIZE);
  const page = visible.slice(0, PAGE_SIZE);
  return { resources: page.map(toResource), ...(visible.length > PAGE_SIZE && { nextCursor: page.at(-1)?.id }) };
}

async function readAsset(host: Host, client: Client, uri: string): Promise<ReadResourceResult> {
  const isVisible = await visibility(host, client);
  const asset = uri.startsWith(URI_PREFIX) ? await find(host, uri.slice(URI_PREFIX.length)) : undefined;
  if (!asset || !isVisible(asset)) throw new ResourceNotFoundError(uri);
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

async function visibility(host: Host, client: Client): Promise<(asset: Asset) => boolean> {
  const ownTools = client.plugins ? await host.tools.list(agentCaller(client)) : [];
  return (asset) => maySee(client, asset, ownTools);
}

async function find(host: Host, id: string): Promise<Asset | undefined> {
  try {
    return await host.assets.get(id);
  } catch (error) {
    if (error instanceof PlugyardError && error.code === 'NOT_FOUND') return undefined;
    throw error;
  }
}
