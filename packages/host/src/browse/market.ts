import type { Clock } from '@plugyard/core';
import {
  gatherOffers,
  type Listing,
  type SearchResult,
  sourceAddresses,
  type SourcesDeps,
} from '../installs/sources.js';
import { isNewer } from '../packages/versions.js';
import { hasWords, type Page, pageOf, type PageQuery } from './paging.js';

const FRESH_MS = 10 * 60_000;

export interface Update {
  plugin: string;
  /** What its catalog lists. */
  version: string;
}

export interface MarketPage extends Page<Listing & { isUpdate: boolean }>, Pick<SearchResult, 'problems'> {}

type Reading = ReturnType<typeof gatherOffers>;
type Offer = Awaited<Reading>['offers'][number];

export interface MarketDeps extends SourcesDeps {
  clock: Clock;
  closing: AbortSignal;
}

/** Keeps what the sources last listed, so that paging and searching do not ask them again. */
export class Market {
  readonly #deps: MarketDeps;
  #last: { key: string; at: number; reading: Reading } | undefined;

  constructor(deps: MarketDeps) {
    this.#deps = deps;
  }

  async page(query: PageQuery & { source?: string; refresh?: boolean }): Promise<MarketPage> {
    const { offers, problems } = await this.#read(query);
    const found = offers.filter(
      ({ id, name, description, source }) =>
        source === (query.source ?? source) && hasWords(query.text, id, name, description),
    );
    const { items, more } = pageOf(found, query);
    const listings = items.map((offer) => {
      const { from: _from, origin: _origin, ...listing } = offer;
      const installed = this.#deps.registry.plugin(offer.id)?.current.plugin.version;
      return { ...listing, installed, isUpdate: this.#isUpdate(offer) };
    });
    return { items: listings, more, problems: structuredClone(problems) };
  }

  async updates(options: { locale?: string; refresh?: boolean }): Promise<Update[]> {
    const { offers } = await this.#read(options);
    return offers.filter((offer) => this.#isUpdate(offer)).map(({ id, version }) => ({ plugin: id, version }));
  }

  /** Only the source that a plugin came from can update it. */
  #isUpdate({ id, version, origin }: Offer): boolean {
    const current = this.#deps.registry.plugin(id)?.current;
    return current?.origin.ref === origin.ref && isNewer(version, current.plugin.version);
  }

  #read({ locale, refresh }: { locale?: string; refresh?: boolean }): Reading {
    const { clock, closing } = this.#deps;
    const key = JSON.stringify([locale, sourceAddresses(this.#deps)]);
    if (refresh || this.#last?.key !== key || clock.now() - this.#last.at > FRESH_MS) {
      this.#last = { key, at: clock.now(), reading: gatherOffers(this.#deps, undefined, closing, locale) };
    }
    return this.#last.reading;
  }
}
