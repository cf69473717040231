import { type Clock, toErrorInfo, withDeadline } from '@plugyard/core';
import { foundUpdates, type Update } from '../installs/found-updates.js';
import {
  builtInOffers,
  gatherOffers,
  type Listing,
  type Offer,
  type SearchResult,
  sourceAddresses,
  type SourcesDeps,
  storedOffers,
} from '../installs/sources.js';
import { isNewer } from '../packages/versions.js';
import { hasWords, type Page, pageOf, type PageQuery } from './paging.js';

const FRESH_MS = 10 * 60_000;
/** A source that takes longer than this is shown as it was last read, so that it does not hold up the others. */
const PATIENCE_MS = 1000;

export interface MarketListing extends Listing {
  /** It is the very version that is installed, and the plugin came from this source. */
  isInstalled: boolean;
  isUpdate: boolean;
}

export interface MarketPage extends Page<MarketListing>, Pick<SearchResult, 'problems'> {
  /** The sources that have not answered yet. What they listed last time is in `items`. */
  pending: string[];
}

type Reading = Pick<MarketPage, 'problems' | 'pending'> & { offers: Offer[] };

export interface MarketDeps extends SourcesDeps {
  clock: Clock;
  closing: AbortSignal;
}

/** Keeps what the sources last listed, so that paging and searching do not ask them again. */
export class Market {
  readonly #deps: MarketDeps;
  /** `readings` has one for each source, replaced when it answers. `shown` gives the built-in offers once the rest may be shown. */
  #last: { key: string; at: number; readings: Reading[]; shown: Promise<Offer[]>; done: Promise<unknown> } | undefined;

  constructor(deps: MarketDeps) {
    this.#deps = deps;
  }

  async page(query: PageQuery & { source?: string; refresh?: boolean }): Promise<MarketPage> {
    const { offers, problems, pending } = await this.#read(query);
    const found = offers.filter(
      ({ id, name, description, source }) =>
        source === (query.source ?? source) && hasWords(query.text, id, name, description),
    );
    const { items, more } = pageOf(found, query);
    const listings = items.map((offer) => {
      const { from: _from, origin, ...listing } = offer;
      const current = this.#deps.registry.plugin(offer.id)?.current;
      const installed = current?.plugin.version;
      const isInstalled = current?.origin.ref === origin.ref && installed === offer.version;
      return { ...listing, installed, isInstalled, isUpdate: this.#isUpdate(offer) };
    });
    return { items: listings, more, problems: structuredClone(problems), pending };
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
  #isUpdate({ id, version, origin }: Offer): boolean {
    const current = this.#deps.registry.plugin(id)?.current;
    return current?.origin.ref === origin.ref && isNewer(version, current.plugin.version);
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
      const shown = Promise.all([builtInOffers(deps, locale), withDeadline(done, PATIENCE_MS, () => undefined)]);
      this.#last = { key, at: deps.clock.now(), readings, shown: shown.then(([builtIn]) => builtIn), done };
    }
    const { readings, shown, done } = this.#last;
    const [builtIn] = await Promise.all([shown, refresh && done]);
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
