import { messageOf, type RunningPlugin } from '@plugyard/core';
import type { ToolLists } from '../catalog/tool-lists.js';
import type { ToolTable } from '../catalog/tool-table.js';
import type { Configuration } from '../instances/configuration.js';
import type { RunLog } from './run-log.js';

/** The tools of one run, kept up to date as the plugin announces changes. */
export class LiveTools {
  current: ToolTable | undefined;
  /** Settles when `current` has caught up with the last announced change. */
  settled = Promise.resolve();
  readonly #config: Configuration;
  readonly #toolLists: ToolLists;
  readonly #log: RunLog;
  readonly #stopping = new AbortController();
  #plugin: RunningPlugin | undefined;
  #isRefreshDue = false;

  constructor(config: Configuration, toolLists: ToolLists, log: RunLog) {
    this.#config = config;
    this.#toolLists = toolLists;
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
    this.settled = this.settled.then(async () => {
      this.#isRefreshDue = false;
      await this.#list(plugin, signal).catch((error: unknown) => {
        if (!signal.aborted) this.#log.add('warn', messageOf(error));
      });
    });
  }

  close(): void {
    this.#stopping.abort();
  }

  async #list(plugin: RunningPlugin, signal: AbortSignal): Promise<void> {
    const { instance, masks } = this.#config;
    const offered = await plugin.listTools(signal);
    // A plugin that is stopping unregisters its tools, and the cache must keep them.
    if (!this.#stopping.signal.aborted) this.current = this.#toolLists.remember(instance, masks.data.json(offered));
  }
}
