import { createWriteStream, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isInside, PlugyardError } from '@plugyard/core';
import type { Watch } from '../installs/watch.js';
import { flushFolder } from '../store/flush.js';
import { writeWhole } from '../store/write-whole.js';
import { type BackupDeps, backupBytes, type BackupWarning } from './write-backup.js';

export interface SavedBackup {
  path: string;
  size: number;
  warnings: BackupWarning[];
}

export async function saveBackup(
  deps: BackupDeps,
  path: string,
  { overwrite = false, ...watch }: Watch & { overwrite?: boolean },
): Promise<SavedBackup> {
  if (isInside(path, deps.home.root) || statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    throw new PlugyardError('INPUT_INVALID', `A backup cannot be written to ${path}.`, {
      hint: 'Name a file outside the home, such as plugyard-backup.tgz.',
    });
  }
  const warnings = new Map<string, string>();
  const bytes = backupBytes(deps, { ...watch, warn: (where, message) => warnings.set(where, message) });
  await writeWhole(path, { overwrite }, (partial) => {
    // Opened here, since a stream could still create the file after an early failure has been cleared up.
    const fd = openSync(partial, 'wx', 0o600);
    return pipeline(bytes, createWriteStream(partial, { fd, flush: true }), { signal: watch.signal });
  });
  flushFolder(dirname(path));
  return {
    path,
    size: statSync(path).size,
    warnings: [...warnings].map(([where, message]) => ({ path: where, message })),
  };
}
