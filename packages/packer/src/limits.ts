import { formatBytes, PlugyardError } from '@plugyard/core';

export interface Limits {
  entries: number;
  bytes: number;
}

/** For what an archive unpacks to, and in bytes for the archive itself. */
export const ARCHIVE_LIMITS: Limits = { entries: 100_000, bytes: 1e9 };

/** Higher, since a folder may hold a whole Python environment. */
export const FOLDER_LIMITS: Limits = { entries: 500_000, bytes: 20e9 };

/** Returns a function that counts one more file or folder, and throws `LIMIT_EXCEEDED` past a limit. */
export function createTally(limits: Limits): (sizeBytes: number) => void {
  let [entries, bytes] = [0, 0];
  return (sizeBytes) => {
    entries += 1;
    bytes += sizeBytes;
    if (entries > limits.entries) throw tooMany(limits);
    if (bytes > limits.bytes) throw tooLarge(formatBytes(limits.bytes));
  };
}

export function checkArchiveSize(bytes: number): void {
  if (bytes > ARCHIVE_LIMITS.bytes) throw tooLarge(formatBytes(ARCHIVE_LIMITS.bytes));
}

export function tooMany({ entries }: Limits): PlugyardError {
  return tooLarge(`${entries.toLocaleString('en')} files and folders`);
}

export function tooLarge(limit: string): PlugyardError {
  return new PlugyardError('LIMIT_EXCEEDED', `The package holds more than the limit of ${limit}.`, {
    hint: 'Leave out what the plugin does not need to run, or have it download large data to its data folder.',
  });
}
