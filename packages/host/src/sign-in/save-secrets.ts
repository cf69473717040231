import type { Instance } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';

export interface SaveDeps {
  database: Database;
  registry: Registry;
  secrets: Secrets;
}

/** All or none, and none if the instance has been purged meanwhile. `undefined` removes one, which needs no key. */
export async function saveSecrets(
  { database, registry, secrets }: SaveDeps,
  { id, dataKey }: Instance,
  values: [name: string, value: string | undefined][],
): Promise<void> {
  const vault = values.some(([, value]) => value !== undefined) ? await secrets.unlock() : undefined;
  database.commit(() => {
    if (registry.find(id)?.dataKey !== dataKey) return;
    for (const [name, value] of values) {
      if (vault && value !== undefined) secrets.write(vault, id, name, value);
      else secrets.remove(id, name);
    }
  });
}

export function removeSecrets(deps: SaveDeps, instance: Instance, names: string[]): Promise<void> {
  const removals = names.map((name): [string, undefined] => [name, undefined]);
  return saveSecrets(deps, instance, removals);
}
