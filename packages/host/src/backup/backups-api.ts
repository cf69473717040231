import { resolve } from 'node:path';
import type { Watch } from '../installs/installer.js';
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
  const untilClosed = <T extends Watch>(watch?: T): T =>
    ({ ...watch, signal: AbortSignal.any([deps.closing, watch?.signal ?? deps.closing]) }) as T;
  return {
    save: async (file, options) =>
      (await import('./save-backup.js')).saveBackup(deps, resolve(file), untilClosed(options)),
    read: async (options) =>
      (await import('./write-backup.js')).backupBytes(deps, { ...untilClosed(options), warn: () => {} }),
    restore: async (file, watch) => (await import('./restore.js')).restore(deps, resolve(file), untilClosed(watch)),
  };
}

/** Reads a backup to its end, with no home. It rejects as `restore` would if the file is damaged, or from a later version. */
export async function checkBackup(file: string, watch?: Watch): Promise<void> {
  await (await import('./read-backup.js')).checkBackup(file, watch);
}
