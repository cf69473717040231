import { PlugyardError } from '@plugyard/core';
import type { Parts } from '../parts.js';
import { removeFolder } from '../store/remove-folder.js';
import { RunIndex } from '../workflows/run-index.js';

export interface Uninstalled {
  id: string;
  /** Whether its settings, secrets and data are gone too. */
  purged: boolean;
}

/**
 * Removes a plugin's code, and what the owner allowed that code: another plugin may be installed under the same id.
 * A purge comes last and can be run by itself, so an interrupted one is finished by running it again.
 */
export async function uninstall(parts: Parts, name: string, purge: boolean): Promise<Uninstalled> {
  const { registry, packages } = parts;
  const isLeftover = purge && !registry.find(name) && registry.instanceIds(name).length > 0;
  const named = isLeftover ? undefined : registry.get(name);
  const id = named?.plugin.id ?? name;
  if (named && named.id !== id) {
    throw new PlugyardError('INPUT_INVALID', `${named.id} is one instance of ${id}.`, {
      hint: `Uninstall ${id} with all its instances, or remove only this one.`,
      remedy: { action: 'remove-instance', instance: named.id },
    });
  }
  await packages.switches.run(id, () => removePlugin(parts, id, purge));
  return { id, purged: purge };
}

async function removePlugin(parts: Parts, id: string, purge: boolean): Promise<void> {
  const { registry, fleet, packages } = parts;
  const { database, events } = parts.context;
  const instances = registry.instanceIds(id);
  database.commit(() => {
    database.run('DELETE FROM plugins WHERE id = ?', id);
    for (const instance of instances) {
      registry.setDisabled(instance, undefined);
      for (const table of ['grants', 'tool_choices', 'tool_lists'])
        database.run(`DELETE FROM ${table} WHERE instance = ?`, instance);
    }
  });
  for (const instance of instances) {
    await (purge ? purgeInstance(parts, instance) : fleet.stop(instance));
    events.emit({ type: 'changed', instance });
  }
  await packages.collectGarbage();
}

export async function purgeInstance({ context, fleet, secrets }: Parts, id: string): Promise<void> {
  const { database, home, journal } = context;
  const resume = await fleet.pause(id);
  try {
    await Promise.all([removeFolder(home.data(id)), removeFolder(home.cache(id))]);
    journal.flush();
    database.commit(() => {
      secrets.remove(id);
      for (const table of ['calls', 'logs', 'refusals']) database.run(`DELETE FROM ${table} WHERE instance = ?`, id);
      database.run("DELETE FROM records WHERE substr(space, instr(space, ':')) = ':' || ?", id);
      new RunIndex(context).purge(id);
      database.run('DELETE FROM instances WHERE id = ?', id);
    });
  } finally {
    resume();
  }
}
