import { PlugyardError } from '@plugyard/core';
import type { Uninstaller } from '../installs/uninstall.js';
import type { Registry } from '../instances/registry.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { Events } from '../log/events.js';
import type { Database } from '../store/database.js';
import type { Descriptions, PluginSummary } from '../views/describe.js';

const NAME = /^[a-z0-9][a-z0-9-]{0,31}$/;

/** Further uses of one plugin, such as a second account. Each has its own settings, secrets, grants, data and tools. */
export interface InstancesApi {
  list(plugin?: string): Promise<PluginSummary[]>;
  /** The new instance's id is `PLUGIN@NAME`. */
  add(plugin: string, name: string): Promise<PluginSummary>;
  /** Deletes its settings, secrets and data too. */
  remove(id: string): Promise<PluginSummary>;
}

interface Deps {
  database: Database;
  registry: Registry;
  lifecycle: Lifecycle;
  descriptions: Descriptions;
  uninstaller: Uninstaller;
  events: Events;
}

export function instancesApi({ database, registry, lifecycle, descriptions, uninstaller, events }: Deps): InstancesApi {
  return {
    async list(plugin) {
      const instances = plugin === undefined ? registry.all() : registry.instancesOf(registry.get(plugin).plugin.id);
      return descriptions.summaries(instances);
    },
    async add(plugin, name) {
      const installed = registry.get(plugin).package;
      const id = `${installed.plugin.id}@${name.toLowerCase()}`;
      if (!NAME.test(name.toLowerCase())) {
        throw new PlugyardError('INPUT_INVALID', `${JSON.stringify(name)} cannot name an instance.`, {
          hint: 'Use up to 32 letters, digits and hyphens, such as "work".',
        });
      }
      database.commit(() => {
        if (registry.find(id))
          throw new PlugyardError('ALREADY_EXISTS', `${id} exists already.`, { hint: 'Choose another name.' });
        registry.create(id, installed);
      });
      await lifecycle.sync(id);
      return descriptions.outcome(id);
    },
    async remove(id) {
      const instance = registry.get(id);
      if (!instance.id.includes('@')) {
        throw new PlugyardError('NOT_ALLOWED', `${instance.id} is the plugin's first instance.`, {
          hint: 'Turn it off, or uninstall the plugin.',
          remedy: { action: 'uninstall', plugin: instance.id },
        });
      }
      const summary = await descriptions.summary(instance);
      await uninstaller.purge(instance.id);
      events.emit({ type: 'changed', instance: instance.id });
      return summary;
    },
  };
}
