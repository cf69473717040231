import {
  closeSync,
  existsSync,
  futimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join, sep } from 'node:path';
import { PlugyardError, toErrorInfo } from '@plugyard/core';
import type { TarEntry } from '@plugyard/packer/tar';
import { keyStatus } from '@plugyard/secrets-store';
import type { Watch } from '../installs/watch.js';
import type { Registry } from '../instances/registry.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { Events } from '../log/events.js';
import { moveOrigins } from '../packages/packages.js';
import type { Secrets } from '../settings/secrets.js';
import { Database } from '../store/database.js';
import { flushFolder, flushTree } from '../store/flush.js';
import { LOCAL_PREFERENCES, Preferences } from '../store/preferences.js';
import { damagedBackup, FOLDERS, type Label, STORE_FILE } from './format.js';
import { readBackup } from './read-backup.js';
import type { BackupDeps } from './write-backup.js';

/** In the staging folder, for what was in the way. */
const DISPLACED = 'displaced';

/** What a restore would replace. Tokens do not count, since signing in to the page makes one. */
const CONTENTS = {
  plugins: 'instances',
  assets: 'assets',
  secrets: 'secrets',
  sources: 'sources',
  'workflow runs': 'workflow_runs',
  settings: `preferences WHERE NOT (${LOCAL_PREFERENCES})`,
};

export interface Restored {
  /** When the backup was made. */
  createdAt: string;
  instances: string[];
  assets: number;
  /** It holds sealed values, and this home does not have their key yet. */
  needsKey: boolean;
}

export interface RestoreDeps extends BackupDeps {
  registry: Registry;
  secrets: Secrets;
  lifecycle: Lifecycle;
  events: Events;
}

export async function restore(deps: RestoreDeps, file: string, watch: Watch): Promise<Restored> {
  const { database, packages, registry, secrets, lifecycle, events } = deps;
  requireEmpty(deps);
  const label = await fillHome(deps, file, watch);
  secrets.lock();
  await packages.refreshModels();
  const instances = registry.all().map(({ id }) => id);
  for (const instance of instances) {
    await lifecycle.sync(instance);
    events.emit({ type: 'changed', instance });
  }
  events.emit({ type: 'assets' });
  const hasSealed = database.get('SELECT 1 FROM secrets UNION ALL SELECT 1 FROM workflow_runs') !== undefined;
  return {
    createdAt: label.createdAt,
    instances,
    assets: database.get<{ count: number }>('SELECT count(*) AS count FROM assets')?.count ?? 0,
    needsKey: hasSealed && (await keyStatus(secrets.keyOptions)).state !== 'ready',
  };
}

/** Unpacks into a temporary folder and checks it there. The home then gets all of it in one transaction. */
async function fillHome(deps: RestoreDeps, file: string, watch: Watch): Promise<Label> {
  await using staging = deps.workspace.tempFolder('restore');
  const store = join(staging.path, STORE_FILE);
  for (const folder of [...FOLDERS, DISPLACED]) mkdirSync(join(staging.path, folder));
  const label = await readBackup(file, { ...watch, doing: 'Restoring' }, (entry) => unpack(entry, staging.path));
  prepareStore(deps, store, label, file);
  await flushTree(staging.path);
  watch.signal?.throwIfAborted();
  deps.database.copyFrom(store, () => {
    requireEmpty(deps);
    moveFolders(deps, staging.path);
  });
  return label;
}

function requireEmpty({ database, home }: RestoreDeps): void {
  const held = Object.entries(CONTENTS).flatMap(([what, rows]) => (database.get(`SELECT 1 FROM ${rows}`) ? what : []));
  if (held.length === 0) return;
  throw new PlugyardError('ALREADY_EXISTS', `A restore needs an empty home, and ${home.root} has ${held.join(', ')}.`, {
    hint: 'Nothing was changed. Restore into a new folder, or move this one away first.',
    remedy: { action: 'change-home' },
  });
}

/** Nothing is written over, so a second entry of the same name cannot reach through a link. */
async function unpack({ name, type, mode, mtime, linkname, read }: TarEntry, dir: string): Promise<void> {
  const path = join(dir, name);
  if (type === 'directory') return mkdirSync(path, (mode & 0o777) | 0o700);
  if (type === 'symlink') return symlinkSync(linkname ?? '', path);
  const descriptor = openSync(path, 'wx', (mode & 0o777) | 0o400);
  try {
    for await (const chunk of read()) writeFileSync(descriptor, chunk);
    futimesSync(descriptor, mtime, mtime);
  } finally {
    closeSync(descriptor);
  }
}

/** Migrates and checks the backup's store, and fits it to this home. */
function prepareStore({ home }: RestoreDeps, storeFile: string, label: Label, file: string): void {
  let store: Database | undefined;
  try {
    store = new Database({ ...home, database: storeFile });
    store.verify();
    new Preferences(store).removeLocal();
    // A plugin that Scan installed is updated from the plugins folder, which has moved with the home.
    moveOrigins(store, join(label.home, 'plugins') + sep, home.plugins + sep);
  } catch (error) {
    throw toErrorInfo(error).code === 'STORE_DAMAGED' ? damagedBackup(file, 'its store cannot be read') : error;
  } finally {
    store?.close();
  }
}

/** What is in the way belongs to no row, and was left by a restore that was killed. Only the owner's own folders stay. */
function moveFolders({ home }: RestoreDeps, stagingDir: string): void {
  for (const folder of FOLDERS) {
    for (const name of readdirSync(join(stagingDir, folder))) {
      const target = join(home.root, folder, name);
      if (existsSync(target)) {
        if (folder === 'plugins') continue;
        renameSync(target, join(stagingDir, DISPLACED, `${folder}-${name}`));
      }
      renameSync(join(stagingDir, folder, name), target);
    }
    flushFolder(join(home.root, folder));
  }
}
