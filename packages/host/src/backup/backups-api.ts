import { resolve } from 'node:path';
import { untilClosed, type Watch } from '../installs/watch.js';
import type { Restored, RestoreDeps } from './restore.js';
import type { SavedBackup } from './save-backup.js';

/** A backup holds the whole home, with its secrets sealed and without their key. */
export interface BackupsApi {
  /** Plugins keep running, and calls go on. */
  save(file: string, options?: Watch & { overwrite?: boolean }): Promise<SavedBackup>;
  /** The same bytes as a stream. Read it to its end or cancel it: until then, what is deleted keeps its space. */
  read(options?: { signal?: AbortSignal }): Promise<AsyncIterable<Uint8Array>>;
  /** The home must be empty. It stays so if the backup is damaged, or from a later version. */
  restore(file: string, watch?: Watch): Promise<Restored>;
}

export function backupsApi(deps: RestoreDeps & { closing: AbortSignal }): BackupsApi {
  const { closing } = deps;
  return {
    save: async (file, options) =>
      (await import('./save-backup.js')).saveBackup(deps, resolve(file), untilClosed(closing, options)),
    read: async (options) =>
      (await import('./write-backup.js')).backupBytes(deps, { ...untilClosed(closing, options), warn: () => {} }),
    restore: async (file, watch) =>
      (await import('./restore.js')).restore(deps, resolve(file), untilClosed(closing, watch)),
  };
}

/** Reads a backup to its end, with no home. It rejects as `restore` would if the file is damaged, or from a later version. */
export async function checkBackup(file: string, watch?: Watch): Promise<void> {
  const { readBackup } = await import('./read-backup.js');
  await readBackup(file, { ...watch, doing: 'Checking the backup' }, async () => {});
}
