import { PlugyardError } from '@plugyard/core';
import type { Catalog } from '../catalog/catalog.js';
import type { Registry } from '../instances/registry.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { RemoteRuntimes } from '../lifecycle/remote.js';
import type { Events } from '../log/events.js';
import type { Packages } from '../packages/packages.js';
import type { SwitchQueue } from '../packages/switch-queue.js';
import type { Home } from '../store/home.js';
import type { LogWriter } from '../store/log-writer.js';
import { removeFolder } from '../store/remove-folder.js';

export interface Uninstalled {
  id: string;
  /** Whether its settings, secrets and data are gone too. */
  purged: boolean;
}

interface Deps {
  registry: Registry;
  catalog: Catalog;
  packages: Packages;
  switches: SwitchQueue;
  lifecycle: Lifecycle;
  home: Home;
  logWriter: LogWriter;
  events: Events;
  remote?: RemoteRuntimes;
}

export class Uninstaller {
  readonly #deps: Deps;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  /** The purge comes last and also works by itself, so running it again finishes one that was interrupted. */
  async uninstall(name: string, purge: boolean): Promise<Uninstalled> {
    const { registry, catalog, packages, switches, lifecycle, events } = this.#deps;
    const id = purge && !registry.find(name) && registry.instanceIds(name).length > 0 ? name : this.#pluginId(name);
    await switches.run(id, async () => {
      registry.removePlugin(id);
      for (const instance of registry.instanceIds(id)) {
        await (purge ? this.purge(instance) : lifecycle.stop(instance));
        catalog.forget(instance);
        events.emit({ type: 'changed', instance });
      }
      await packages.collectGarbage();
    });
    return { id, purged: purge };
  }

  /** Deletes an instance with its settings, secrets, data and logs. */
  async purge(id: string): Promise<void> {
    const { registry, catalog, lifecycle, home, logWriter, remote } = this.#deps;
    const resume = await lifecycle.pause(id);
    try {
      const { data, cache } = home.foldersOf(id);
      await Promise.all([removeFolder(data), removeFolder(cache)]);
      logWriter.flushOrReport();
      registry.removeInstance(id);
      catalog.forget(id);
      remote?.purge(id);
    } finally {
      resume();
    }
  }

  #pluginId(name: string): string {
    const { id, plugin } = this.#deps.registry.get(name);
    if (id === plugin.id) return id;
    throw new PlugyardError('INPUT_INVALID', `${id} is one instance of ${plugin.id}.`, {
      hint: `Uninstall ${plugin.id} with all its instances, or remove only this one.`,
      remedy: { action: 'remove-instance', instance: id },
    });
  }
}
