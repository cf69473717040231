import { statSync } from 'node:fs';
import { join } from 'node:path';
import { formatBytes, type Remedy, toErrorInfo } from '@plugyard/core';
import { findProgram } from '@plugyard/process-sandbox';
import { bytesOnDisk } from '@plugyard/process-sandbox/walk';
import { findPython } from '@plugyard/script-runner';
import { keyStatus, readDotenv } from '@plugyard/secrets-store';
import type { Registry } from '../instances/registry.js';
import type { Confinement } from '../lifecycle/confinement.js';
import { isIntact, repairOf } from '../packages/integrity.js';
import type { Package } from '../packages/packages.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import type { Environment, Home } from '../store/home.js';
import { freeBytes, RESERVE_BYTES } from '../store/reserve.js';

const LITTLE_SPACE_BYTES = 500e6;
const MAX_NAMED = 5;

interface Check {
  name: string;
  /** A warning is something that only some plugins need. */
  status: 'ok' | 'warning' | 'failed';
  detail: string;
  cure?: string;
  remedy?: Remedy;
}

type Finding = Omit<Check, 'name'>;

export interface Checkup {
  /** Whether no check failed. */
  ok: boolean;
  checks: Check[];
}

interface Deps {
  database: Database;
  home: Home;
  env: Environment;
  registry: Registry;
  secrets: Secrets;
  confinement: Confinement;
}

export async function doctor(deps: Deps): Promise<Checkup> {
  const checks = await Promise.all(
    Object.entries({ jail, python, key, keyring, home: homeFolder, disk, store, packages, assets, '.env': dotenv }).map(
      async ([name, check]): Promise<Check> => {
        try {
          return { name, ...(await check(deps)) };
        } catch (error) {
          const { code, message, hint } = toErrorInfo(error);
          return { name, status: code === 'COMMAND_NOT_FOUND' ? 'warning' : 'failed', detail: message, cure: hint };
        }
      },
    ),
  );
  return { ok: checks.every(({ status }) => status !== 'failed'), checks };
}

async function jail({ confinement }: Deps): Promise<Finding> {
  const status = await confinement.jailStatus();
  if (!status.available) return { status: 'failed', detail: status.cause, cure: status.cure };
  const detail = `A test program ran in a real jail, made by ${status.bwrapPath}.`;
  if (status.routesAddresses) return { status: 'ok', detail };
  return {
    status: 'warning',
    detail,
    cure: 'Install iproute2, or jailed plugins can reach a granted host by its name only, and not by its address.',
  };
}

async function python({ env }: Deps): Promise<Finding> {
  const { version, executable } = await findPython({ env });
  return { status: 'ok', detail: `Script plugins run on Python ${version}, at ${executable}.` };
}

async function key({ secrets, home }: Deps): Promise<Finding> {
  const status = await keyStatus(secrets.keyOptions);
  if (status.state === 'unavailable')
    return { status: 'failed', detail: status.error.message, cure: status.error.hint };
  if (status.state === 'none') return { status: 'ok', detail: 'No secret has been saved yet, so there is no key.' };
  const places = { file: home.keyFile, keyring: 'the system keyring', environment: 'PLUGYARD_SECRETS_KEY' };
  return { status: 'ok', detail: `Secrets are sealed under the key in ${places[status.place]}.` };
}

/** Only looks for the tool: asking the keyring itself could raise an unlock prompt. The key's check does that if it is in use. */
async function keyring({ env }: Deps): Promise<Finding> {
  const tool = process.platform === 'darwin' ? 'security' : 'secret-tool';
  const path = findProgram(tool, { PATH: env.PATH ?? '' });
  if (path)
    return { status: 'ok', detail: `The key can be kept there, through ${path}.`, remedy: { action: 'move-key' } };
  return {
    status: 'ok',
    detail: `There is no ${tool} on PATH, so the key stays in its file.`,
  };
}

async function homeFolder({ home }: Deps): Promise<Finding> {
  const { root } = home;
  if (process.platform !== 'win32' && statSync(root).mode & 0o077) {
    return { status: 'warning', detail: `Other users can look into ${root}.`, cure: `Run: chmod 700 ${root}` };
  }
  return { status: 'ok', detail: `${root}, with ${formatBytes(freeBytes(root))} free.` };
}

async function store({ database }: Deps): Promise<Finding> {
  database.verify();
  return { status: 'ok', detail: 'The database is sound.' };
}

async function dotenv({ home }: Deps): Promise<Finding> {
  const { size } = await readDotenv(home.dotenv);
  return { status: 'ok', detail: `${home.dotenv} sets ${size} ${size === 1 ? 'name' : 'names'}.` };
}

/** Names what takes the most space. A plugin that was uninstalled without a purge counts too. */
async function disk({ database, home }: Deps): Promise<Finding> {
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

async function packages({ database, registry }: Deps): Promise<Finding> {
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

async function assets({ database, home }: Deps): Promise<Finding> {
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
