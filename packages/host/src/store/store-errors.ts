import { dirname, join } from 'node:path';
import { messageOf, PlugyardError } from '@plugyard/core';
import { readOnlyHome } from './home.js';
import { freeBytes } from './reserve.js';
import { damagedStore } from './store-file.js';

export const BUSY_TIMEOUT_MS = 15_000;
/** Less than SQLite needs for the files that it keeps beside the store. */
const NO_ROOM_BYTES = 100e3;

/** An error of SQLite's, as one that names its cause. Any other error comes back as it is. */
export function explainStoreError(error: unknown, file: string): unknown {
  if (error instanceof PlugyardError) return error;
  const [message, root] = [messageOf(error), dirname(file)];
  // SQLite says "full" only of a write to a file that it has open.
  const failedOnFile = /disk I\/O error|unable to open database/.test(message);
  if (/disk is full/.test(message) || (failedOnFile && freeBytes(root) < NO_ROOM_BYTES)) {
    return new PlugyardError('DISK_FULL', `The disk that holds ${root} is full.`, {
      hint: `Free some space and try again. Each plugin keeps its files in a folder of its own, in ${join(root, 'data')} and ${join(root, 'cache')}.`,
      remedy: { action: 'check-home' },
    });
  }
  if (/readonly database/.test(message)) return readOnlyHome(root);
  if (failedOnFile) {
    return new PlugyardError('NOT_ALLOWED', `The system failed to read or write ${file} (${message}).`, {
      hint: 'Check that the file is yours, that you are within your quota, and that the disk is sound and writable.',
    });
  }
  if (isBusy(error)) {
    return new PlugyardError('BUSY', `Another program has kept ${file} locked for ${BUSY_TIMEOUT_MS / 1000} s.`, {
      hint: 'Close it, or let it finish, and try again.',
    });
  }
  return /is malformed|malformed database|not a database|unsupported file format/.test(message)
    ? damagedStore(file, message)
    : error;
}

export function isBusy(error: unknown): boolean {
  return /database is locked/.test(messageOf(error));
}
