import { messageOf, type RunningPlugin } from '@plugyard/core';
import type { Catalog, CatalogEntry, Offer } from '../catalog/catalog.js';
import type { Configuration } from '../instances/configuration.js';
import type { RunLog } from './run-log.js';

const NO_CONTENT = { prompts: [], resources: [], templates: [] };

/** A plugin's answer that is on its way. */
export interface PendingOffer {
  /** Never rejects. */
  settled: Promise<unknown>;
  /** When it was first asked for, by `performance.now()`. */
  since: number;
}

/** What one run offers, kept up to date, in the catalog too, as the plugin announces changes. */
export class LiveOffer {
  current: CatalogEntry | undefined;
  /** Present until `current` has caught up with the last announced change. */
  pending: PendingOffer | undefined;
  readonly #config: Configuration;
  readonly #catalog: Catalog;
  readonly #log: RunLog;
  readonly #stopping = new AbortController();
  #plugin: RunningPlugin | undefined;
  #isRefreshDue = false;

  constructor(config: Configuration, catalog: Catalog, log: RunLog) {
    this.#config = config;
    this.#catalog = catalog;
    this.#log = log;
  }

  /** The first listing, whose failure is a failure to start. */
  open(plugin: RunningPlugin, signal: AbortSignal): Promise<void> {
    this.#plugin = plugin;
    return this.#list(plugin, signal);
  }

  /** However many changes are announced, at most one listing runs and one waits. */
  refresh(): void {
    const { signal } = this.#stopping;
    const plugin = this.#plugin;
    if (!plugin || this.#isRefreshDue) return;
    this.#isRefreshDue = true;
    const { settled: earlier = Promise.resolve(), since = performance.now() } = this.pending ?? {};
    const settled = earlier.then(async () => {
      this.#isRefreshDue = false;
      await this.#list(plugin, signal).catch((error: unknown) => {
        if (!signal.aborted) this.#log.add('warn', messageOf(error));
      });
      if (!this.#isRefreshDue) this.pending = undefined;
    });
    this.pending = { settled, since };
  }

  close(): void {
    this.#stopping.abort();
  }

  async #list(plugin: RunningPlugin, signal: AbortSignal): Promise<void> {
    const { instance, masks } = this.#config;
    const [tools, listed] = await Promise.all([plugin.listTools(signal), plugin.content?.list(signal)]);
    // A plugin that is held to its manifest cannot declare prompts or resources, so only its instructions pass.
    const content = listed && { ...listed, ...(!instance.plugin.toolPolicy.undeclared && NO_CONTENT) };
    const hasContent = Object.values(content ?? {}).some((part) => part?.length);
    const offer: Offer = { tools, ...(hasContent && { content }) };
    // A plugin that is stopping unregisters its tools, and the catalog must keep them.
    if (!this.#stopping.signal.aborted) this.current = this.#catalog.remember(instance, masks.data.json(offer));
  }
}
