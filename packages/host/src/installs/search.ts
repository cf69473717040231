import { hasWords, PlugyardError, toErrorInfo } from '@plugyard/core';
import { fetchCatalog, isRegistryName } from '@plugyard/packer';
import { guessHint } from '../instances/guess.js';
import { plainAddress } from '../settings/addresses.js';
import { gatherServers, searchRegistries } from './registries.js';
import {
  catalogOffers,
  type Gathered,
  gatherOffers,
  type Offer,
  remoteOptions,
  type SearchResult,
  sourceRows,
  type SourcesDeps,
  toListing,
} from './sources.js';

/** How many servers of each registry are on one page of a search. */
const REGISTRY_PAGE = 30;

/** The catalogs are all on the first page. */
export async function searchSources(
  deps: SourcesDeps,
  text: string,
  { signal, page = 1 }: { signal?: AbortSignal; page?: number },
): Promise<SearchResult> {
  const [start, end] = [(page - 1) * REGISTRY_PAGE, page * REGISTRY_PAGE];
  const searches = searchRegistries(deps, text, signal);
  const [{ offers, problems }, ...failures] = await Promise.all([
    page === 1 ? gatherOffers(deps, undefined, signal) : { offers: [], problems: [] },
    ...searches.map(({ source, readUpTo }) =>
      readUpTo(end + 1).catch((error: unknown) => ({ source, error: toErrorInfo(error) })),
    ),
  ]);
  signal?.throwIfAborted();
  const found = [
    ...offers.filter(({ id, name, description }) => hasWords(text, id, name, description)),
    ...searches.flatMap((search) => search.offers.slice(start, end)),
  ].map((offer) => toListing(deps, offer));
  const more = searches.some((search) => search.offers.length > end);
  return { found, problems: [...problems, ...failures.flatMap((failure) => failure ?? [])], ...(more && { more }) };
}

/** When two sources list one id, neither is guessed at: an outside one could otherwise stand in for an intranet's. */
export async function findOffer(
  deps: SourcesDeps,
  id: string,
  { from, unlisted, signal }: { from?: string; unlisted?: boolean; signal?: AbortSignal },
): Promise<Offer> {
  const gather = async (): Promise<Gathered> => {
    if (isRegistryName(id)) return gatherServers(deps, id, from, signal);
    if (!unlisted || from === undefined || sourceRows(deps, from).length > 0) return gatherOffers(deps, from, signal);
    const { entries } = await fetchCatalog(from, { ...remoteOptions(deps, signal), locale: deps.locale });
    return { offers: catalogOffers({ name: from, url: plainAddress(from) }, entries, from), problems: [] };
  };
  const { offers, problems } = await gather();
  const matches = offers.filter((offer) => offer.id.toLowerCase() === id.toLowerCase());
  const [match] = matches;
  if (matches.length > 1) {
    const sources = matches.map(({ source }) => source).join(' and ');
    throw new PlugyardError('SOURCE_INVALID', `${id} is listed by ${sources}.`, {
      hint: 'Say which source you mean.',
      remedy: { action: 'retry', with: 'from' },
    });
  }
  // An update must not report "up to date" from a list that could not be refreshed.
  if (problems[0] && (from !== undefined || !match)) throw PlugyardError.from(problems[0].error);
  if (match) return match;
  const ids = offers.map((offer) => offer.id);
  throw new PlugyardError(
    'NOT_FOUND',
    `${id} is neither a plugin's folder here nor listed by ${from ?? 'any source'}.`,
    guessHint(id, ids, { hint: 'Search the sources for it.', remedy: { action: 'search' } }),
  );
}
