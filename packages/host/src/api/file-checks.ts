import { statSync } from 'node:fs';
import { join } from 'node:path';
import { formatBytes, type Remedy } from '@plugyard/core';
import type { Registry } from '../instances/registry.js';
import { isIntact, repairOf } from '../packages/integrity.js';
import type { Package } from '../packages/packages.js';
import type { Database } from '../store/database.js';
import type { Home } from '../store/home.js';
import { freeBytes, RESERVE_BYTES } from '../store/reserve.js';
import { bytesOnDisk } from '@plugyard/process-sandbox/walk';
import type { Verdict } from './verdict.js';

// The checks of `doctor` that read the home's files.

const LITTLE_SPACE_BYTES = 500e6;
const MAX_NAMED = 5;

interface Deps {
  database: Database;
  home: Home;
  registry: Registry;
}

/** Names what takes the most space. A plugin that was uninstalled without a purge counts too. */
export async function disk({ database, home }: Deps): Promise<Verdict> {
  const users: { name: string; bytes: number; remedy: Remedy }[] = [
    { name: 'the assets', bytes: await bytesOnDisk([home.assets]), remedy: { action: 'list', of: 'assets' } },
  ];
  for (const { id, plugin } of database.all<{ id: string; plugin: string }>('SELECT id, plugin FROM instances')) {
    const { data, cache } = home.foldersOf(id);
    const remedy: Remedy =
      id === plugin ? { action: 'uninstall', plugin, purge: true } : { action: 'remove-instance', instance: id };
    users.push({ name: id, bytes: await bytesOnDisk([data, cache]), remedy });
  }
  const largest = users.sort((a, b) => b.bytes - a.bytes).slice(0, MAX_NAMED);
  const detail = `The most data is kept by ${largest.map(({ name, bytes }) => `${name} (${formatBytes(bytes)})`).join(', ')}.`;
  const free = freeBytes(home.root);
  if (free >= LITTLE_SPACE_BYTES) return { status: 'ok', detail };
  // Deleting a plugin's data is worth suggesting only where that would make a difference.
  const culprit = largest.find(({ bytes }) => bytes > Math.max(free, RESERVE_BYTES));
  return {
    status: free < RESERVE_BYTES ? 'failed' : 'warning',
    detail: `Only ${formatBytes(free)} is free. ${detail}`,
    cure: culprit ? `Free some space, or delete ${culprit.name} for good.` : 'Free some space.',
    ...(culprit && { remedy: culprit.remedy }),
  };
}

export async function packages({ database, registry }: Deps): Promise<Verdict> {
  const damaged: Record<'current' | 'previous', Package[]> = { current: [], previous: [] };
  for (const { id } of database.all<{ id: string }>('SELECT id FROM plugins ORDER BY id')) {
    for (const which of ['current', 'previous'] as const) {
      const installed = registry.plugin(id)?.[which];
      if (installed && !(await isIntact(installed))) damaged[which].push(installed);
    }
  }
  const describe = (list: Package[]): string =>
    `The files of ${list.map(({ plugin }) => `${plugin.id} ${plugin.version}`).join(', ')} are missing, or are not those that were installed.`;
  if (damaged.current[0]) {
    const { hint, remedy } = repairOf(damaged.current[0]);
    return { status: 'failed', detail: describe(damaged.current), cure: hint, ...(remedy && { remedy }) };
  }
  if (damaged.previous.length === 0) return { status: 'ok', detail: "Every plugin's files match their digest." };
  return {
    status: 'warning',
    detail: describe(damaged.previous),
    cure: 'Only a rollback needs them. To go back to that version, install it again.',
  };
}

export async function assets({ database, home }: Deps): Promise<Verdict> {
  const damaged = database
    .all<{ id: string; size: number }>('SELECT id, size FROM assets')
    .filter(({ id, size }) => statSync(join(home.assets, id), { throwIfNoEntry: false })?.size !== size)
    .map(({ id }) => id);
  if (damaged.length === 0) return { status: 'ok', detail: 'Every asset has its file.' };
  const more = damaged.length > MAX_NAMED ? ` and ${damaged.length - MAX_NAMED} more` : '';
  return {
    status: 'failed',
    detail: `The files of ${damaged.slice(0, MAX_NAMED).join(', ')}${more} are missing, or have the wrong size.`,
    cure: `Copy them from a backup into ${home.assets}, or remove those assets.`,
  };
}
