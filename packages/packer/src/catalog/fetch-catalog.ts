import { readFile, stat } from 'node:fs/promises';
import { formatBytes, hasSystemCode, messageOf } from '@plugyard/core';
import { fetchBytes, type RemoteOptions } from '../remote.js';
import { isWebAddress, parseWebAddress, toAbsolutePath } from '../source.js';
import { type Catalog, invalidCatalog, parseCatalog } from './parse-catalog.js';

export interface FetchCatalogOptions extends RemoteOptions {
  locale?: string;
}

const MAX_CATALOG_BYTES = 20e6;

/** Reads the catalog at a URL or a path that the owner gave. It keeps no cache. */
export async function fetchCatalog(address: string, options: FetchCatalogOptions = {}): Promise<Catalog> {
  const { locale } = options;
  if (!isWebAddress(address)) return parseCatalog(await readLocal(address), { url: address, locale });

  const typed = parseWebAddress(address);
  const { status, bytes, url } = await fetchBytes(typed, { typed, maxBytes: MAX_CATALOG_BYTES }, options);
  if (status !== 200)
    throw invalidCatalog(address, `answered with status ${status}`, 'Check the address, or try again later.');
  // A redirect to another origin usually ends at a signed address, beside which nothing else can be fetched.
  return parseCatalog(bytes, { url: url.origin === typed.origin ? url.href : address, locale });
}

async function readLocal(address: string): Promise<Buffer> {
  try {
    const path = toAbsolutePath(address);
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > MAX_CATALOG_BYTES) throw new Error(`it is over the limit of ${formatBytes(MAX_CATALOG_BYTES)}`);
    return await readFile(path);
  } catch (error) {
    throw invalidCatalog(
      address,
      hasSystemCode(error, 'ENOENT') ? 'does not exist' : `cannot be read: ${messageOf(error)}`,
      'Name a JSON file, or a URL that starts with https:// or http://.',
    );
  }
}
