import { type Clock, withDeadline } from '@plugyard/core';
import type { Catalog, CatalogEntry } from '../catalog/catalog.js';
import type { Configurations } from '../instances/configuration.js';
import { type Instance, setupStamp } from '../instances/instance.js';
import type { Lifecycle } from './lifecycle.js';
import type { PendingOffer } from './live-offer.js';
import { needsOwner, type Problems } from './problems.js';

/**
 * How long after a plugin was asked for its offer a listing still holds on for the answer. A host that stays up
 * announces a later one. A one-shot command cannot, so it allows more.
 */
export const LISTING_GRACE_MS = { serving: 1000, oneShot: 5000 } as const;
/** A listing starts a plugin that has failed to start at most this often. */
export const LISTING_RETRY_MS = 5 * 60_000;

interface Deps {
  catalog: Catalog;
  configurations: Configurations;
  lifecycle: Lifecycle;
  problems: Problems;
  clock: Clock;
}

/** Reads the catalog for whatever lists tools or other offers, and has a missing entry filled in the background. */
export class Listing {
  readonly #deps: Deps;
  readonly #fills = new Map<string, PendingOffer & { setup: string }>();

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  /** Undefined if the instance cannot run, or has not answered yet. `waits` is for a caller that needs this very one. */
  async read(instance: Instance, { waits = false } = {}): Promise<CatalogEntry | undefined> {
    const { catalog, configurations, lifecycle } = this.#deps;
    if (await configurations.blockerOf(instance)) return undefined;
    const pending = catalog.get(instance) ? lifecycle.runOf(instance.id)?.offer.pending : this.#fill(instance);
    if (pending && waits) await pending.settled;
    else if (pending) {
      const graceMs = lifecycle.isServing ? LISTING_GRACE_MS.serving : LISTING_GRACE_MS.oneShot;
      const leftMs = pending.since + graceMs - performance.now();
      if (leftMs > 0) await withDeadline(pending.settled, leftMs, () => undefined);
    }
    return catalog.get(instance);
  }

  #fill(instance: Instance): PendingOffer | undefined {
    const { lifecycle, problems, clock } = this.#deps;
    const { id } = instance;
    const problem = problems.of(instance);
    if (problem && (needsOwner(problem.error) || clock.now() - problem.at < LISTING_RETRY_MS)) return undefined;
    const setup = setupStamp(instance);
    const begun = this.#fills.get(id);
    if (begun && begun.setup === setup) return begun;
    const settled = lifecycle.start(id).then(() => this.#fills.get(id) === fill && this.#fills.delete(id));
    const fill: PendingOffer & { setup: string } = { setup, settled, since: performance.now() };
    this.#fills.set(id, fill);
    return fill;
  }
}
