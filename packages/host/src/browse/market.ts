import { type Clock, hasWords, toErrorInfo, withDeadline } from '@plugyard/core';
import { foundUpdates, type Update } from '../installs/found-updates.js';
import { type RegistrySearch, searchRegistries } from '../installs/registries.js';
import {
  builtInOffers,
  gatherOffers,
  installedFrom,
  type Listing,
  type Offer,
  type SearchResult,
  sourceAddresses,
  type SourcesDeps,
  storedOffers,
  toListing,
} from '../installs/sources.js';
import { isNewer } from '../packages/versions.js';
import { DEFAULT_PAGE_SIZE, type Page, pageOf, type PageQuery } from './paging.js';

const FRESH_MS = 10 * 60_000;
/** A source that takes longer than this is shown as it was last read, so that it does not hold up the others. */
const SLOW_SOURCE_MS = 1000;

export interface MarketListing extends Listing {
  /** It is the very version that is installed, and the plugin came from this source. */
  isInstalled: boolean;
  isUpdate: boolean;
}

export interface MarketPage extends Page<MarketListing>, Pick<SearchResult, 'problems'> {
  /** The sources that have not answered yet. What they listed last time is in `items`. */
  pending: string[];
}

type MarketQuery = PageQuery & { source?: string; refresh?: boolean };

type Reading = Pick<MarketPage, 'problems' | 'pending'> & { offers: Offer[] };

interface CatalogsRead {
  key: string;
  at: number;
  /** One for each source, replaced when it answers. */
  readings: Reading[];
  /** Resolves once every source has answered, or `SLOW_SOURCE_MS` has passed. */
  builtIn: Promise<Offer[]>;
  done: Promise<unknown>;
}

export interface MarketDeps extends SourcesDeps {
  clock: Clock;
  closing: AbortSignal;
}

/** Keeps what the sources last listed, so that paging and searching do not ask them again. */
export class Market {
  readonly #deps: MarketDeps;
  #last: CatalogsRead | undefined;
  #searches: { key: string; at: number; all: RegistrySearch[] } | undefined;

  constructor(deps: MarketDeps) {
    this.#deps = deps;
  }

  async page(query: MarketQuery): Promise<MarketPage> {
    const [{ offers, problems, pending }, servers] = await Promise.all([
      this.#read(query),
      this.#readRegistries(query),
    ]);
    const found = offers.filter(
      ({ id, name, description, source }) =>
        source === (query.source ?? source) && hasWords(query.text, id, name, description),
    );
    const { items, more } = pageOf([...found, ...servers.offers], query);
    const listings = items.map((offer) => {
      const current = installedFrom(this.#deps, offer);
      const isInstalled = current?.origin.ref === offer.origin.ref && current.plugin.version === offer.version;
      return { ...toListing(this.#deps, offer), isInstalled, isUpdate: this.#isUpdate(offer) };
    });
    return {
      items: listings,
      more,
      problems: structuredClone([...problems, ...servers.problems]),
      pending: [...pending, ...servers.pending],
    };
  }

  async updates(options: { locale?: string; refresh?: boolean }): Promise<Update[]> {
    const { offers } = await this.#read(options);
    const listed = offers.filter((offer) => this.#isUpdate(offer)).map(({ id, version }) => ({ plugin: id, version }));
    const latest = new Map(foundUpdates(this.#deps).map((update) => [update.plugin, update]));
    for (const update of listed) {
      const found = latest.get(update.plugin);
      if (!found || isNewer(update.version, found.version)) latest.set(update.plugin, update);
    }
    return [...latest.values()];
  }

  /** Only the source that a plugin came from can update it. */
  #isUpdate(offer: Offer): boolean {
    const current = installedFrom(this.#deps, offer);
    return current?.origin.ref === offer.origin.ref && isNewer(offer.version, current.plugin.version);
  }

  /** Each is read just past the page, so that the pages of their joined lists stay the same. */
  async #readRegistries({
    text = '',
    source: only,
    offset = 0,
    limit = DEFAULT_PAGE_SIZE,
    refresh,
  }: MarketQuery): Promise<Reading> {
    const deps = this.#deps;
    const key = JSON.stringify([text, sourceAddresses(deps)]);
    if (refresh || this.#searches?.key !== key || deps.clock.now() - this.#searches.at > FRESH_MS)
      this.#searches = { key, at: deps.clock.now(), all: searchRegistries(deps, text, deps.closing) };
    const searches = this.#searches.all.filter(({ source }) => source === (only ?? source));
    const reading: Reading = { offers: [], problems: [], pending: [] };
    await Promise.all(
      searches.map(({ source, readUpTo }) =>
        withDeadline(readUpTo(offset + limit + 1), SLOW_SOURCE_MS, () => void reading.pending.push(source)).catch(
          (error: unknown) => void reading.problems.push({ source, error: toErrorInfo(error) }),
        ),
      ),
    );
    // A failure is not kept, so the next look tries again.
    if (reading.problems.length > 0) this.#searches = undefined;
    return { ...reading, offers: searches.flatMap(({ offers }) => offers) };
  }

  async #read({ locale, refresh }: { locale?: string; refresh?: boolean }): Promise<Reading> {
    const deps = this.#deps;
    const sources = sourceAddresses(deps);
    const key = JSON.stringify([locale, sources]);
    if (refresh || this.#last?.key !== key || deps.clock.now() - this.#last.at > FRESH_MS) {
      const readings = sources.map(
        ({ name }): Reading => ({ offers: storedOffers(deps, name), problems: [], pending: [name] }),
      );
      const done = Promise.all(
        sources.map(async ({ name }, index) => {
          readings[index] = await this.#readSource(name, locale);
        }),
      );
      const shown = Promise.all([builtInOffers(deps, locale), withDeadline(done, SLOW_SOURCE_MS, () => undefined)]);
      this.#last = { key, at: deps.clock.now(), readings, builtIn: shown.then(([offers]) => offers), done };
    }
    const { readings, done } = this.#last;
    const [builtIn] = await Promise.all([this.#last.builtIn, refresh && done]);
    return {
      offers: [...builtIn, ...readings.flatMap(({ offers }) => offers)],
      problems: readings.flatMap(({ problems }) => problems),
      pending: readings.flatMap(({ pending }) => pending),
    };
  }

  /** Never rejects, since nobody may be waiting any more. */
  async #readSource(source: string, locale: string | undefined): Promise<Reading> {
    try {
      return { ...(await gatherOffers(this.#deps, source, this.#deps.closing, locale)), pending: [] };
    } catch (error) {
      return { offers: [], problems: [{ source, error: toErrorInfo(error) }], pending: [] };
    }
  }
}
