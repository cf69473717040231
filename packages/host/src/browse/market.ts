import { isNewer } from '../installs/versions.js';
import { gatherOffers, type Listing, type SearchResult, sourceAddresses } from '../installs/sources.js';
import type { Parts } from '../parts.js';
import { hasWords, type Page, type PageQuery, pageOf } from './paging.js';

const FRESH_MS = 10 * 60_000;

export interface Update {
  plugin: string;
  /** What its catalog lists. */
  version: string;
}

export interface MarketPage extends Page<Listing & { isUpdate: boolean }>, Pick<SearchResult, 'problems'> {}

type Reading = ReturnType<typeof gatherOffers>;
type Offer = Awaited<Reading>['offers'][number];

/** Keeps what the sources last listed, so that paging and searching do not ask them again. */
export class Market {
  readonly #parts: Parts;
  #last: { key: string; at: number; reading: Reading } | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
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
      const installed = this.#parts.registry.plugin(offer.id)?.current.plugin.version;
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
    const current = this.#parts.registry.plugin(id)?.current;
    return current?.origin.ref === origin.ref && isNewer(version, current.plugin.version);
  }

  #read({ locale, refresh }: { locale?: string; refresh?: boolean }): Reading {
    const { clock, closing } = this.#parts.context;
    const key = JSON.stringify([locale, sourceAddresses(this.#parts)]);
    if (refresh || this.#last?.key !== key || clock.now() - this.#last.at > FRESH_MS) {
      this.#last = { key, at: clock.now(), reading: gatherOffers(this.#parts, undefined, closing.signal, locale) };
    }
    return this.#last.reading;
  }
}
