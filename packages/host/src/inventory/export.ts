import { bindingsOf } from '../instances/bindings.js';
import type { Instance } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import { hashOf } from '../packages/packages.js';
import { declaredSecrets } from '../settings/secrets.js';
import { type ExportedInstance, type ExportedPlugin, type Inventory, INVENTORY_VERSION } from './inventory.js';

export async function exportInventory(
  registry: Registry,
  lockOf: (id: string) => Promise<string | null>,
): Promise<Inventory> {
  const firsts = registry.all().filter(({ id, plugin }) => id === plugin.id);
  const plugins = firsts.map(async ({ id, plugin, package: installed }): Promise<ExportedPlugin> => {
    const { kind, ref, server } = installed.origin;
    const lock = await lockOf(id);
    return {
      id,
      version: plugin.version,
      hash: hashOf(installed),
      source: { kind, ref, ...(server && { server }) },
      instances: registry.instancesOf(id).map(exportInstance),
      ...(lock !== null && { lock }),
    };
  });
  return structuredClone({ plugyard: INVENTORY_VERSION, plugins: await Promise.all(plugins) });
}

function exportInstance(instance: Instance): ExportedInstance {
  const { id, plugin, disabled, saved, sealed, grants, limits, toolChoices, toolPins } = instance;
  const choices = [...toolChoices].map(([name, { switchedOn, alwaysAllowed, timeoutSeconds }]) => [
    name,
    {
      ...(switchedOn !== undefined && { on: switchedOn }),
      allow: alwaysAllowed,
      ...(timeoutSeconds && { timeoutSeconds }),
    },
  ]);
  // A value that was saved before an update made its setting a secret must not leave.
  const isPlain = (key: string): boolean => plugin.settings.fields.some((it) => it.key === key && it.type !== 'secret');
  const parts = {
    settings: Object.fromEntries(Object.entries(saved).filter(([key]) => isPlain(key))),
    secrets: declaredSecrets(instance).filter((name) => sealed.has(name)),
    bindings: Object.fromEntries(bindingsOf(instance).map(({ name, hosts }) => [name, hosts])),
    grants,
    limits,
    tools: Object.fromEntries(choices) as ExportedInstance['tools'],
    pins: Object.fromEntries(toolPins),
  };
  const present = Object.entries(parts).filter(([, part = {}]) => Object.keys(part).length > 0);
  return { id, ...(disabled?.by === 'owner' && { disabled: true }), ...Object.fromEntries(present) };
}
