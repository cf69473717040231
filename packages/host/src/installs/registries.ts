import { hasWords, OFFICIAL_REGISTRY, PlugyardError, toErrorInfo } from '@plugyard/core';
import { idOfRegistryName } from '@plugyard/manifest-schema';
import { fetchRegistryPage, type RegistryEntry, registryServerUrl } from '@plugyard/packer';
import type { Origin } from '../packages/packages.js';
import { plainAddress, wholeAddress } from '../settings/addresses.js';
import {
  type Gathered,
  noSuchSource,
  type Offer,
  remoteOptions,
  sourceRows,
  type SourcesDeps,
  toOffer,
} from './sources.js';

/** A search of several words is narrowed here, so it may read pages that hold no match. */
const MAX_PAGES_PER_READ = 20;

/** One search of one MCP Registry, which is read only as far as someone pages. */
export interface RegistrySearch {
  source: string;
  /** What has been read so far. They are for showing: an address may lack its password. */
  offers: Offer[];
  /** Resolves when `offers` has `count` entries, or all. After a failure, it keeps failing. */
  readUpTo: (count: number) => Promise<void>;
}

/** One search for each registry. Nothing is asked yet. */
export function searchRegistries(deps: SourcesDeps, text: string, signal: AbortSignal | undefined): RegistrySearch[] {
  // A registry searches only names, and for one piece of text.
  const [search] = text
    .toLowerCase()
    .split(/\s+/)
    .toSorted((a, b) => b.length - a.length);
  const registries = sourceRows(deps).filter((row) => row.is_registry);
  return registries.map(({ name: source, url }) => {
    const offers: Offer[] = [];
    let cursor: string | undefined;
    let isComplete = false;
    let reading = Promise.resolve();
    async function read(count: number): Promise<void> {
      for (let pages = 0; pages < MAX_PAGES_PER_READ && !isComplete && offers.length < count; pages++) {
        const root = await wholeAddress(deps.secrets, url);
        const { entries, nextCursor } = await fetchRegistryPage(root, { search, cursor }, remoteOptions(deps, signal));
        const matches = entries.filter(({ id, name, description }) => hasWords(text, id, name, description));
        offers.push(...matches.map((entry) => registryOffer(entry, source, url)));
        isComplete = nextCursor === undefined || nextCursor === cursor;
        cursor = nextCursor;
      }
    }
    return { source, offers, readUpTo: (count) => (reading = reading.then(() => read(count))) };
  });
}

/** The servers whose name contains `id`, in the registries or in the one that `only` names. */
export async function gatherServers(
  deps: SourcesDeps,
  id: string,
  only: string | undefined,
  signal: AbortSignal | undefined,
): Promise<Gathered> {
  const registries = sourceRows(deps, only).filter((row) => row.is_registry);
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

function registryOffer(entry: RegistryEntry, source: string, root: string): Offer {
  const url = registryServerUrl(root, entry.id);
  const origin: Origin = { kind: 'url', ref: plainAddress(url), verified: false };
  return { ...toOffer(entry, source, { kind: 'url', url }, origin), plugin: idOfRegistryName(entry.id) };
}

function noRegistry(name: string): PlugyardError {
  return new PlugyardError('NOT_FOUND', `${name} is no folder or file here, and no MCP Registry has been added.`, {
    hint: 'If it is the name of a server in a registry, add that registry as a source.',
    remedy: { action: 'add-source', source: OFFICIAL_REGISTRY.name },
  });
}
