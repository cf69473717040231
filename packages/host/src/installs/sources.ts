import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { type ErrorInfo, hasWords, PlugyardError, toErrorInfo } from '@plugyard/core';
import { idOfRegistryName, loadManifest, type ManifestFormat } from '@plugyard/manifest-schema';
import {
  type Catalog,
  type CatalogEntry,
  fetchCatalog,
  fetchRegistryPage,
  isRegistryName,
  type PackageSource,
  type RegistryEntry,
  registryRoot,
  registryServerUrl,
  type RemoteOptions,
} from '@plugyard/packer';
import type { NetworkOptions } from '@plugyard/sandboxed-fetch';
import { guessHint } from '../instances/guess.js';
import type { Registry } from '../instances/registry.js';
import type { Origin, Package } from '../packages/packages.js';
import { forgetUnusedAddress, plainAddress, rememberAddress, wholeAddress } from '../settings/addresses.js';
import { readHostConfig } from '../settings/host-config.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import type { Preferences } from '../store/preferences.js';
import { noRegistry, RegistrySearch } from './registries.js';

const BUILT_IN = 'built-in';
/** How many servers of each registry are on one page of a search. */
const REGISTRY_PAGE = 30;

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

type Gathered = { offers: Offer[] } & Pick<SearchResult, 'problems'>;

interface Row {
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
  return [...(deps.builtInCatalog ? [builtIn] : []), ...rows(deps).map(toSource)];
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
  const known = rows(deps).find((row) => row.url === url)?.name;
  if (known !== undefined && options.name !== undefined && options.name !== known) {
    throw new PlugyardError('ALREADY_EXISTS', `That address is the source ${known} already.`, {
      hint: `To give it another name, remove ${known} first.`,
    });
  }
  const name = options.name ?? known ?? freeName(deps, web?.hostname ?? basename(url, '.json'));
  if (name === BUILT_IN || rows(deps).some((row) => row.name.toLowerCase() === name.toLowerCase() && row.url !== url)) {
    throw new PlugyardError('ALREADY_EXISTS', `There is a source called ${name} already.`, {
      hint: 'Choose another name.',
    });
  }
  await rememberAddress(deps.secrets, address);
  const row = { name, url, entries: JSON.stringify(entries), is_registry: Number(isRegistry) };
  database.commit(() => database.run('REPLACE INTO sources VALUES (?, ?, ?, ?)', ...Object.values(row)));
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
  const row = rows(deps).find((candidate) => isCalled(candidate, nameOrUrl));
  if (!row) throw noSuchSource(nameOrUrl);
  database.commit(() => {
    database.run('DELETE FROM sources WHERE url = ?', row.url);
    forgetUnusedAddress(database, row.url);
  });
  return toSource(row);
}

/** The catalogs are all on the first page. */
export async function searchSources(
  deps: SourcesDeps,
  text: string,
  { signal, page = 1 }: { signal?: AbortSignal; page?: number },
): Promise<SearchResult> {
  const [start, end] = [(page - 1) * REGISTRY_PAGE, page * REGISTRY_PAGE];
  const searches = searchRegistries(deps, text, signal);
  const [{ offers, problems }, failures] = await Promise.all([
    page === 1 ? gatherOffers(deps, undefined, signal) : { offers: [], problems: [] },
    Promise.all(
      searches.map(({ source, search }) =>
        search.readUpTo(end + 1).then(
          () => [],
          (error: unknown) => [{ source, error: toErrorInfo(error) }],
        ),
      ),
    ),
  ]);
  signal?.throwIfAborted();
  const found = [
    ...offers.filter(({ id, name, description }) => hasWords(text, id, name, description)),
    ...searches.flatMap((registry) => registry.offers().slice(start, end)),
  ].map((offer) => {
    const { from: _from, origin: _origin, ...listing } = offer;
    return { ...listing, installed: installedFrom(deps, offer)?.plugin.version };
  });
  const more = searches.some(({ search }) => search.found.length > end);
  return { found, problems: [...problems, ...failures.flat()], ...(more && { more }) };
}

/** The installed package that an offer would replace. Unrelated servers of a registry often end in the same name. */
export function installedFrom({ registry }: SourcesDeps, { id, plugin, origin }: Offer): Package | undefined {
  const current = registry.plugin(plugin ?? id)?.current;
  return plugin === undefined || current?.origin.ref === origin.ref ? current : undefined;
}

export interface SourceSearch {
  source: string;
  search: RegistrySearch;
  /** What has been read so far. They are for showing: an address may lack its password. */
  offers: () => Offer[];
}

/** One for each registry. Nothing is asked yet. */
export function searchRegistries(deps: SourcesDeps, text: string, signal: AbortSignal | undefined): SourceSearch[] {
  return rows(deps)
    .filter((row) => row.is_registry)
    .map(({ name, url }) => {
      const search = new RegistrySearch(() => wholeAddress(deps.secrets, url), text, remoteOptions(deps, signal));
      return { source: name, search, offers: () => search.found.map((entry) => registryOffer(entry, name, url)) };
    });
}

function registryOffer(entry: RegistryEntry, source: string, root: string): Offer {
  const url = registryServerUrl(root, entry.id);
  const origin: Origin = { kind: 'url', ref: plainAddress(url), verified: false };
  return { ...toOffer(entry, source, { kind: 'url', url }, origin), plugin: idOfRegistryName(entry.id) };
}

/** The servers of exactly this name, in the registries or in one of them. */
async function gatherServers(
  deps: SourcesDeps,
  id: string,
  only: string | undefined,
  signal: AbortSignal | undefined,
): Promise<Gathered> {
  const registries = rows(deps).filter((row) => row.is_registry && (only === undefined || isCalled(row, only)));
  if (registries.length === 0) throw only === undefined ? noRegistry(id) : noSuchSource(only);
  const gathered: Gathered = { offers: [], problems: [] };
  for (const { name, url } of registries) {
    try {
      const root = await wholeAddress(deps.secrets, url);
      const { entries } = await fetchRegistryPage(root, { search: id }, remoteOptions(deps, signal));
      gathered.offers.push(...entries.map((entry) => registryOffer(entry, name, root)));
    } catch (error) {
      signal?.throwIfAborted();
      gathered.problems.push({ source: name, error: toErrorInfo(error) });
    }
  }
  return gathered;
}

/** When two sources list one id, neither is guessed at: an outside one could otherwise stand in for an intranet's. */
export async function findOffer(
  deps: SourcesDeps,
  id: string,
  source: string | undefined,
  signal: AbortSignal | undefined,
  isUnlisted = false,
): Promise<Offer> {
  const gather = async (): Promise<Gathered> => {
    if (isRegistryName(id)) return gatherServers(deps, id, source, signal);
    if (!isUnlisted || source === undefined || rows(deps).some((row) => isCalled(row, source)))
      return gatherOffers(deps, source, signal);
    const { entries } = await fetchCatalog(source, { ...remoteOptions(deps, signal), locale: deps.locale });
    return { offers: catalogOffers({ name: source, url: plainAddress(source) }, entries, source), problems: [] };
  };
  const { offers, problems } = await gather();
  const matches = offers.filter((offer) => offer.id.toLowerCase() === id.toLowerCase());
  const [match] = matches;
  if (matches.length > 1) {
    throw new PlugyardError(
      'SOURCE_INVALID',
      `${id} is listed by ${matches.map((offer) => offer.source).join(' and ')}.`,
      {
        hint: 'Say which source you mean.',
        remedy: { action: 'retry', with: 'from' },
      },
    );
  }
  // An update must not report "up to date" from a list that could not be refreshed.
  if (problems[0] && (source !== undefined || !match)) throw PlugyardError.from(problems[0].error);
  if (match) return match;
  throw new PlugyardError(
    'NOT_FOUND',
    `${id} is neither a plugin's folder here nor listed by ${source ?? 'any source'}.`,
    guessHint(
      id,
      offers.map((offer) => offer.id),
      { hint: 'Search the sources for it.', remedy: { action: 'search' } },
    ),
  );
}

export function sourceAddresses({ database }: SourcesDeps): Pick<Source, 'name' | 'url'>[] {
  return database.all('SELECT name, url FROM sources ORDER BY name');
}

export async function gatherOffers(
  deps: SourcesDeps,
  only: string | undefined,
  signal: AbortSignal | undefined,
  locale = deps.locale,
): Promise<Gathered> {
  const { database } = deps;
  const sources = rows(deps).filter((row) => only === undefined || isCalled(row, only));
  if (only !== undefined && only !== BUILT_IN && sources.length === 0) throw noSuchSource(only);
  const problems: SearchResult['problems'] = [];
  const read = async ({ name, url, entries: cached }: Row): Promise<Offer[]> => {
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
  const row = deps.database.get<Row>('SELECT * FROM sources WHERE name = ?', name);
  return row ? catalogOffers(row, JSON.parse(row.entries) as CatalogEntry[], row.url) : [];
}

function catalogOffers({ name, url }: Pick<Row, 'name' | 'url'>, entries: CatalogEntry[], catalog: string): Offer[] {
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

function toOffer(
  { id, name, version, description }: Omit<Listing, 'source'>,
  source: string,
  from: PackageSource,
  origin: Origin,
): Offer {
  return { id, name, version, description, source, from, origin };
}

function rows({ database }: SourcesDeps): Row[] {
  return database.all<Row>('SELECT * FROM sources ORDER BY name');
}

function toSource({ name, url, entries, is_registry }: Row): Source {
  return {
    name,
    url,
    plugins: (JSON.parse(entries) as unknown[]).length,
    ...(is_registry ? { isRegistry: true } : {}),
  };
}

function isCalled({ name, url }: Row, typed: string): boolean {
  return name.toLowerCase() === typed.toLowerCase() || url === plainAddress(typed);
}

function freeName(deps: SourcesDeps, wanted: string): string {
  const taken = new Set([BUILT_IN, ...rows(deps).map(({ name }) => name.toLowerCase())]);
  let name = wanted;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${wanted}-${number}`;
  return name;
}

function noSuchSource(name: string): PlugyardError {
  return new PlugyardError('NOT_FOUND', `There is no source ${plainAddress(name)}.`, {
    hint: 'Check the list of sources.',
    remedy: { action: 'list', of: 'sources' },
  });
}
