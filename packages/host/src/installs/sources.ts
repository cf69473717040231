import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { type ErrorInfo, PlugyardError, toErrorInfo } from '@plugyard/core';
import { loadManifest, type ManifestFormat } from '@plugyard/manifest-schema';
import {
  type Catalog,
  type CatalogEntry,
  fetchCatalog,
  fetchRegistryPage,
  type PackageSource,
  registryRoot,
  type RemoteOptions,
} from '@plugyard/packer';
import type { NetworkOptions } from '@plugyard/sandboxed-fetch';
import type { Registry } from '../instances/registry.js';
import type { Origin, Package } from '../packages/packages.js';
import { forgetUnusedAddress, plainAddress, rememberAddress, wholeAddress } from '../settings/addresses.js';
import { readHostConfig } from '../settings/host-config.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import type { Preferences } from '../store/preferences.js';
import { freeName } from './free-name.js';

const BUILT_IN = 'built-in';

/** A catalog, a market index or an MCP Registry. */
export interface Source {
  name: string;
  /** Without any password or query. */
  url: string;
  /** How many it listed when last read. */
  plugins: number;
  /** An MCP Registry is asked at each search, so its `plugins` is 0. */
  isRegistry?: true;
}

export interface Listing {
  id: string;
  name: string;
  version: string;
  description: string;
  /** The source's name. */
  source: string;
  /** The version that is installed. */
  installed?: string;
  /** The id that it gets, where `id` is its name in an MCP Registry. */
  plugin?: string;
}

export interface SearchResult {
  found: Listing[];
  /** An MCP Registry has a further page. */
  more?: true;
  /** Sources that could not be read. What they listed last time is in `found`. */
  problems: { source: string; error: ErrorInfo }[];
}

/** A listing, and how to get its package. */
export interface Offer extends Listing {
  from: PackageSource;
  origin: Origin;
}

export type Gathered = { offers: Offer[] } & Pick<SearchResult, 'problems'>;

export interface SourceRow {
  name: string;
  url: string;
  entries: string;
  is_registry: number;
}

export interface SourcesDeps {
  database: Database;
  preferences: Preferences;
  registry: Registry;
  secrets: Secrets;
  locale: string;
  formats?: readonly ManifestFormat[];
  network?: NetworkOptions;
  builtInCatalog?: string;
}

export function remoteOptions({ network, preferences }: SourcesDeps, signal: AbortSignal | undefined): RemoteOptions {
  return { network, allowFakeIp: readHostConfig(preferences).allowFakeIp, signal };
}

export async function listSources(deps: SourcesDeps): Promise<Source[]> {
  const builtIn = {
    name: BUILT_IN,
    url: 'the examples that come with Plugyard',
    plugins: (await builtInOffers(deps)).length,
  };
  return [...(deps.builtInCatalog ? [builtIn] : []), ...sourceRows(deps).map(toSource)];
}

export async function addSource(
  deps: SourcesDeps,
  typed: string,
  options: { name?: string; signal?: AbortSignal },
): Promise<Source & { skipped: string[] }> {
  const { database } = deps;
  const web = /^https?:\/\//i.test(typed) ? URL.parse(typed) : undefined;
  const given = web?.href ?? (web === null ? typed : resolve(typed));
  const { address, isRegistry, entries, skipped } = await readNewSource(deps, given, options.signal);
  const url = plainAddress(address);
  const known = sourceRows(deps).find((row) => row.url === url)?.name;
  if (known !== undefined && options.name !== undefined && options.name !== known) {
    throw new PlugyardError('ALREADY_EXISTS', `That address is the source ${known} already.`, {
      hint: `To give it another name, remove ${known} first.`,
    });
  }
  const others = sourceRows(deps).filter((row) => row.url !== url);
  const taken = new Set([BUILT_IN, ...others.map(({ name }) => name.toLowerCase())]);
  const name = options.name ?? known ?? freeName(web?.hostname ?? basename(url, '.json'), taken);
  if (taken.has(name.toLowerCase())) {
    throw new PlugyardError('ALREADY_EXISTS', `There is a source called ${name} already.`, {
      hint: 'Choose another name.',
    });
  }
  await rememberAddress(deps.secrets, address);
  const row = { name, url, entries: JSON.stringify(entries), is_registry: Number(isRegistry) };
  database.write('REPLACE INTO sources VALUES (?, ?, ?, ?)', ...Object.values(row));
  return {
    ...toSource(row),
    skipped: skipped.map(({ id, index, reason }) => `${id ?? `entry ${index + 1}`}: ${reason}`),
  };
}

/** Whether an address is a catalog's or a registry's shows only in what it answers. */
async function readNewSource(
  deps: SourcesDeps,
  address: string,
  signal: AbortSignal | undefined,
): Promise<Pick<Catalog, 'entries' | 'skipped'> & { address: string; isRegistry: boolean }> {
  const options = remoteOptions(deps, signal);
  try {
    return { ...(await fetchCatalog(address, { ...options, locale: deps.locale })), address, isRegistry: false };
  } catch (error) {
    if (toErrorInfo(error).code !== 'CATALOG_INVALID' || !/^https?:(?!.*\.json(\?|$))/.test(address)) throw error;
    await fetchRegistryPage(registryRoot(address), {}, options).catch(() => Promise.reject(error as Error));
    return { entries: [], skipped: [], address: registryRoot(address), isRegistry: true };
  }
}

export function removeSource(deps: SourcesDeps, nameOrUrl: string): Source {
  const { database } = deps;
  const [row] = sourceRows(deps, nameOrUrl);
  if (!row) throw noSuchSource(nameOrUrl);
  database.commit(() => {
    database.run('DELETE FROM sources WHERE url = ?', row.url);
    forgetUnusedAddress(database, row.url);
  });
  return toSource(row);
}

/** The installed package that an offer would replace. Unrelated servers of a registry often end in the same name. */
export function installedFrom({ registry }: SourcesDeps, { id, plugin, origin }: Offer): Package | undefined {
  const current = registry.plugin(plugin ?? id)?.current;
  return plugin === undefined || current?.origin.ref === origin.ref ? current : undefined;
}

export function toListing(deps: SourcesDeps, offer: Offer): Listing {
  const { from: _from, origin: _origin, ...listing } = offer;
  return { ...listing, installed: installedFrom(deps, offer)?.plugin.version };
}

export function sourceAddresses({ database }: SourcesDeps): Pick<Source, 'name' | 'url'>[] {
  return database.all('SELECT name, url FROM sources ORDER BY name');
}

/** What the catalogs list, or the one that `only` names. */
export async function gatherOffers(
  deps: SourcesDeps,
  only: string | undefined,
  signal: AbortSignal | undefined,
  locale = deps.locale,
): Promise<Gathered> {
  const { database } = deps;
  const sources = sourceRows(deps, only);
  if (only !== undefined && only !== BUILT_IN && sources.length === 0) throw noSuchSource(only);
  const problems: SearchResult['problems'] = [];
  const read = async ({ name, url, entries: cached }: SourceRow): Promise<Offer[]> => {
    let catalog = url;
    let entries: CatalogEntry[];
    try {
      catalog = await wholeAddress(deps.secrets, url);
      ({ entries } = await fetchCatalog(catalog, { ...remoteOptions(deps, signal), locale }));
      database.run('UPDATE sources SET entries = ? WHERE url = ?', JSON.stringify(entries), url);
    } catch (error) {
      signal?.throwIfAborted();
      problems.push({ source: name, error: toErrorInfo(error) });
      entries = JSON.parse(cached) as CatalogEntry[];
    }
    return catalogOffers({ name, url }, entries, catalog);
  };
  const lists = await Promise.all([
    only === undefined || only === BUILT_IN ? builtInOffers(deps, locale) : [],
    ...sources.filter((row) => !row.is_registry).map(read),
  ]);
  return { offers: lists.flat(), problems };
}

/** What a source listed when it was last read. It is for showing: its address may lack a password. */
export function storedOffers(deps: SourcesDeps, name: string): Offer[] {
  const row = deps.database.get<SourceRow>('SELECT * FROM sources WHERE name = ?', name);
  return row ? catalogOffers(row, JSON.parse(row.entries) as CatalogEntry[], row.url) : [];
}

export function catalogOffers(
  { name, url }: Pick<SourceRow, 'name' | 'url'>,
  entries: CatalogEntry[],
  catalog: string,
): Offer[] {
  return entries.map((entry) => {
    const verified = Object.values(entry.artifacts).every(({ sha256 }) => sha256 !== undefined);
    return toOffer(entry, name, { kind: 'entry', entry, catalog }, { kind: 'catalog', ref: url, verified });
  });
}

export async function builtInOffers(deps: SourcesDeps, locale = deps.locale): Promise<Offer[]> {
  const root = deps.builtInCatalog;
  if (!root) return [];
  const loaded = await Promise.allSettled(
    (await readdir(root)).sort().map(async (folder) => {
      const path = join(root, folder);
      const { plugin } = await loadManifest(path, { locale, formats: deps.formats });
      return toOffer(plugin, BUILT_IN, { kind: 'folder', path }, { kind: 'built-in', ref: BUILT_IN, verified: false });
    }),
  );
  return loaded.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
}

export function toOffer(
  { id, name, version, description }: Omit<Listing, 'source'>,
  source: string,
  from: PackageSource,
  origin: Origin,
): Offer {
  return { id, name, version, description, source, from, origin };
}

/** All of the owner's sources, or those whose name or address is `only`. */
export function sourceRows({ database }: SourcesDeps, only?: string): SourceRow[] {
  const rows = database.all<SourceRow>('SELECT * FROM sources ORDER BY name');
  if (only === undefined) return rows;
  return rows.filter(({ name, url }) => name.toLowerCase() === only.toLowerCase() || url === plainAddress(only));
}

function toSource({ name, url, entries, is_registry }: SourceRow): Source {
  return {
    name,
    url,
    plugins: (JSON.parse(entries) as unknown[]).length,
    ...(is_registry ? { isRegistry: true } : {}),
  };
}

export function noSuchSource(name: string): PlugyardError {
  return new PlugyardError('NOT_FOUND', `There is no source ${plainAddress(name)}.`, {
    hint: 'Check the list of sources.',
    remedy: { action: 'list', of: 'sources' },
  });
}
