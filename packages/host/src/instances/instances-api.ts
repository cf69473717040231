import { PlugyardError } from '@plugyard/core';
import type { Parts } from '../parts.js';
import { type PluginSummary, summarise } from './describe.js';
import { purgeInstance } from './remove.js';

const NAME = /^[a-z0-9][a-z0-9-]{0,31}$/;

/** Further uses of one plugin, such as a second account. Each has its own settings, secrets, grants, data and tools. */
export interface InstancesApi {
  list(plugin?: string): Promise<PluginSummary[]>;
  /** The new instance's id is `PLUGIN@NAME`. */
  add(plugin: string, name: string): Promise<PluginSummary>;
  /** Deletes its settings, secrets and data too. */
  remove(id: string): Promise<PluginSummary>;
}

export function instancesApi(parts: Parts): InstancesApi {
  const { registry, fleet, context } = parts;
  return {
    async list(plugin) {
      const instances = plugin === undefined ? registry.all() : registry.instancesOf(registry.get(plugin).plugin.id);
      return Promise.all(instances.map((instance) => summarise(instance, parts)));
    },
    async add(plugin, name) {
      const installed = registry.get(plugin).package;
      const id = `${installed.plugin.id}@${name.toLowerCase()}`;
      if (!NAME.test(name.toLowerCase())) {
        throw new PlugyardError('INPUT_INVALID', `${JSON.stringify(name)} cannot name an instance.`, {
          hint: 'Use up to 32 letters, digits and hyphens, such as "work".',
        });
      }
      context.database.commit(() => {
        if (registry.find(id))
          throw new PlugyardError('ALREADY_EXISTS', `${id} exists already.`, { hint: 'Choose another name.' });
        registry.create(id, installed);
      });
      await fleet.sync(id);
      return summarise(registry.get(id), parts);
    },
    async remove(id) {
      const instance = registry.get(id);
      if (!instance.id.includes('@')) {
        throw new PlugyardError('NOT_ALLOWED', `${instance.id} is the plugin's first instance.`, {
          hint: 'Turn it off, or uninstall the plugin.',
          remedy: { action: 'uninstall', plugin: instance.id },
        });
      }
      const summary = await summarise(instance, parts);
      await purgeInstance(parts, instance.id);
      context.events.emit({ type: 'changed', instance: instance.id });
      return summary;
    },
  };
}
