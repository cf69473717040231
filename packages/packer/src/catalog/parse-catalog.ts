import { pathToFileURL } from 'node:url';
import { decodeUtf8, isJsonObject, type Json, messageOf, PlugyardError } from '@plugyard/core';
import { isPluginId } from '@plugyard/manifest-schema/checks';
import { describeSource, isWebAddress, parseWebAddress, toAbsolutePath } from '../source.js';
import type { CatalogEntry } from './entry.js';
import { BadEntry, readEntry } from './read-entry.js';

export interface Catalog {
  entries: CatalogEntry[];
  skipped: SkippedEntry[];
}

export interface SkippedEntry {
  /** Its place in the list, counted from 0. */
  index: number;
  id?: string;
  reason: string;
}

export interface ParseCatalogOptions {
  /** The catalog's own URL or path, against which relative links are resolved. */
  url: string;
  locale?: string | undefined;
}

/** Reads a Mercury catalog or a Mosael index. A bad entry is skipped; a bad file throws `CATALOG_INVALID`. */
export function parseCatalog(bytes: Uint8Array, { url, locale }: ParseCatalogOptions): Catalog {
  const json = parseJson(bytes, url);
  const { plugins, catalogVersion } = isJsonObject(json) ? json : { plugins: json, catalogVersion: undefined };
  if (catalogVersion !== undefined && catalogVersion !== 1) {
    throw invalidCatalog(
      url,
      'has a "catalogVersion" other than the number 1',
      'Write 1, without quotes. A higher one needs a newer Plugyard.',
    );
  }
  if (!Array.isArray(plugins)) {
    throw invalidCatalog(url, 'has no "plugins" list', 'A catalog has the form {"plugins": [ENTRY, …]}.');
  }

  const context = { base: baseOf(url), locale, format: catalogVersion ? 'mercury' : 'mosael' } as const;
  const entries = new Map<string, CatalogEntry>();
  const skipped: SkippedEntry[] = [];
  for (const [index, item] of plugins.entries()) {
    try {
      const entry = readEntry(item, context);
      if (entries.has(entry.id)) throw new BadEntry('An earlier entry has the same id.');
      entries.set(entry.id, entry);
    } catch (error) {
      if (!(error instanceof BadEntry)) throw error;
      const id = isJsonObject(item) ? item.id : undefined;
      skipped.push({ index, ...(isPluginId(id) && { id }), reason: error.message });
    }
  }
  return { entries: [...entries.values()], skipped };
}

export function invalidCatalog(address: string, why: string, hint: string): PlugyardError {
  const shown = isWebAddress(address) ? describeSource({ kind: 'url', url: address }) : address;
  return new PlugyardError('CATALOG_INVALID', `The catalog at ${shown} ${why}.`, { hint });
}

function parseJson(bytes: Uint8Array, address: string): Json {
  const text = decodeUtf8(bytes);
  if (text === undefined)
    throw invalidCatalog(address, 'is not UTF-8 text', 'Save it as UTF-8, not as UTF-16 or ANSI.');
  try {
    return JSON.parse(text);
  } catch (error) {
    if (/^\s*</.test(text)) throw invalidCatalog(address, 'is a web page', 'Use the address of the raw JSON file.');
    const why = `is not valid JSON (${messageOf(error).replace(/\p{Cc}+/gu, ' ')})`;
    throw invalidCatalog(
      address,
      why,
      'JSON has straight double quotes, no comments and no comma after the last item.',
    );
  }
}

/** Without userinfo, which a relative link would inherit. */
function baseOf(address: string): URL {
  if (!isWebAddress(address)) return pathToFileURL(toAbsolutePath(address));
  return Object.assign(parseWebAddress(address), { username: '', password: '', search: '' });
}
