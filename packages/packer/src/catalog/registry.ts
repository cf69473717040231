import { decodeUtf8, isJsonObject, type Json, tryParseJson, valueAt } from '@plugyard/core';
import { fetchBytes, type RemoteOptions } from '../remote.js';
import { parseWebAddress } from '../source.js';
import type { CatalogEntry } from './entry.js';
import { invalidCatalog } from './parse-catalog.js';
import { isRegistryName } from './registry-name.js';

/** A server as an MCP Registry lists it. Its `id` is such as `io.github.ann/maps`. */
export type RegistryEntry = Pick<CatalogEntry, 'id' | 'name' | 'version' | 'description'>;

export interface RegistryPage {
  entries: RegistryEntry[];
  /** Absent on the last page. */
  nextCursor?: string;
}

const PAGE_SIZE = 100;
const MAX_PAGE_BYTES = 20e6;

/** The root of a registry's API, from that, from its site or from the address of its list. */
export function registryRoot(address: string): string {
  const url = parseWebAddress(address);
  const path = url.pathname.replace(/(\/servers)?\/*$/, '');
  url.pathname = /\/v\d[\d.]*$/.test(path) ? path : `${path}/v0.1`;
  return url.href;
}

/** Where the server.json of one version is. It can be staged as a package. */
export function registryServerUrl(root: string, name: string, version = 'latest'): string {
  return below(root, `servers/${encodeURIComponent(name)}/versions/${encodeURIComponent(version)}`).href;
}

/** The latest versions of the servers whose name holds `search`. */
export async function fetchRegistryPage(
  root: string,
  query: { search?: string; cursor?: string },
  options: RemoteOptions = {},
): Promise<RegistryPage> {
  const url = below(root, 'servers');
  for (const [name, value] of Object.entries({ version: 'latest', limit: String(PAGE_SIZE), ...query }))
    if (value) url.searchParams.set(name, value);
  const { status, bytes } = await fetchBytes(url, { typed: url, maxBytes: MAX_PAGE_BYTES }, options);
  const page = status === 200 ? tryParseJson(decodeUtf8(bytes) ?? '') : undefined;
  if (!isJsonObject(page) || !Array.isArray(page.servers)) {
    const problem = status === 200 ? 'is not an MCP Registry' : `answered with status ${status}`;
    throw invalidCatalog(root, problem, 'Check the address, or try again later.');
  }
  const entries = page.servers.flatMap((item): RegistryEntry[] => {
    const field = (key: string): string => textAt(item, 'server', key) ?? '';
    const id = field('name');
    if (!isRegistryName(id) || statusOf(item) === 'deleted') return [];
    const note = statusOf(item) === 'deprecated' ? 'Deprecated. ' : '';
    return [{ id, name: field('title') || id, version: field('version'), description: note + field('description') }];
  });
  return { entries, nextCursor: textAt(page, 'metadata', 'nextCursor') || undefined };
}

/** `active`, `deprecated` or `deleted`. */
export function statusOf(item: Json | undefined): string | undefined {
  return textAt(item, '_meta', 'io.modelcontextprotocol.registry/official', 'status');
}

function textAt(value: Json | undefined, ...path: string[]): string | undefined {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : undefined;
}

function below(root: string, path: string): URL {
  const url = parseWebAddress(root);
  url.pathname += `/${path}`;
  return url;
}
