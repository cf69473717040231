import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { type ErrorInfo, PlugyardError, toErrorInfo } from '@plugyard/core';
import { loadManifest, type ManifestFormat } from '@plugyard/manifest-schema';
import { type CatalogEntry, fetchCatalog, type PackageSource, type RemoteOptions } from '@plugyard/packer';
import type { NetworkOptions } from '@plugyard/sandboxed-fetch';
import { guessHint } from '../instances/guess.js';
import type { Registry } from '../instances/registry.js';
import type { Origin } from '../packages/packages.js';
import { forgetUnusedAddress, plainAddress, rememberAddress, wholeAddress } from '../settings/addresses.js';
import { readHostConfig } from '../settings/host-config.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import type { Preferences } from '../store/preferences.js';

const BUILT_IN = 'built-in';

/** A catalog or a market index. */
export interface Source {
  name: string;
  /** Without any password or query. */
  url: string;
  /** How many it listed when last read. */
  plugins: number;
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
}

export interface SearchResult {
  found: Listing[];
  /** Sources that could not be read. What they listed last time is in `found`. */
  problems: { source: string; error: ErrorInfo }[];
}

/** A listing, and how to get its package. */
export interface Offer extends Listing {
  from: PackageSource;
  origin: Origin;
}

interface Row {
  name: string;
  url: string;
  entries: string;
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
  const { database, locale } = deps;
  const web = /^https?:\/\//i.test(typed) ? URL.parse(typed) : undefined;
  const address = web?.href ?? (web === null ? typed : resolve(typed));
  const url = plainAddress(address);
  const known = rows(deps).find((row) => row.url === url)?.name;
  if (known !== undefined && options.name !== undefined && options.name !== known) {
    throw new PlugyardError('ALREADY_EXISTS', `That address is the source ${known} already.`, {
      hint: `To give it another name, remove ${known} first.`,
    });
  }
  const { entries, skipped } = await fetchCatalog(address, { ...remoteOptions(deps, options.signal), locale });
  const name = options.name ?? known ?? freeName(deps, web?.hostname ?? basename(url, '.json'));
  if (name === BUILT_IN || rows(deps).some((row) => row.name.toLowerCase() === name.toLowerCase() && row.url !== url)) {
    throw new PlugyardError('ALREADY_EXISTS', `There is a source called ${name} already.`, {
      hint: 'Choose another name.',
    });
  }
  await rememberAddress(deps.secrets, address);
  database.commit(() => database.run('REPLACE INTO sources VALUES (?, ?, ?)', name, url, JSON.stringify(entries)));
  return {
    name,
    url,
    plugins: entries.length,
    skipped: skipped.map(({ id, index, reason }) => `${id ?? `entry ${index + 1}`}: ${reason}`),
  };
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

export async function searchSources(
  deps: SourcesDeps,
  text: string,
  signal: AbortSignal | undefined,
): Promise<SearchResult> {
  const words = text.toLowerCase().split(/\s+/);
  const { offers, problems } = await gatherOffers(deps, undefined, signal);
  const found = offers
    .filter(({ id, name, description }) =>
      words.every((word) => `${id} ${name} ${description}`.toLowerCase().includes(word)),
    )
    .map(({ from: _from, origin: _origin, ...listing }) => ({
      ...listing,
      installed: deps.registry.plugin(listing.id)?.current.plugin.version,
    }));
  return { found, problems };
}

/** When two sources list one id, neither is guessed at: an outside one could otherwise stand in for an intranet's. */
export async function findOffer(
  deps: SourcesDeps,
  id: string,
  source: string | undefined,
  signal: AbortSignal | undefined,
): Promise<Offer> {
  const { offers, problems } = await gatherOffers(deps, source, signal);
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
): Promise<{ offers: Offer[] } & Pick<SearchResult, 'problems'>> {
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
    ...sources.map(read),
  ]);
  return { offers: lists.flat(), problems };
}

/** What a source listed when it was last read. It is for showing: its address may lack a password. */
export function storedOffers(deps: SourcesDeps, name: string): Offer[] {
  const row = deps.database.get<Row>('SELECT * FROM sources WHERE name = ?', name);
  return row ? catalogOffers(row, JSON.parse(row.entries) as CatalogEntry[], row.url) : [];
}

function catalogOffers({ name, url }: Omit<Row, 'entries'>, entries: CatalogEntry[], catalog: string): Offer[] {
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

function toSource({ name, url, entries }: Row): Source {
  return { name, url, plugins: (JSON.parse(entries) as unknown[]).length };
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
