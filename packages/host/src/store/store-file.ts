import { existsSync, linkSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { PlugyardError } from '@plugyard/core';
import type { Home } from './home.js';
import { MIGRATIONS } from './migrations.js';

const PAGE_BYTES = 4096;

/**
 * Makes the store of a new home, and refuses one that was lost or cut short. This comes before SQLite sees the file,
 * since SQLite takes an empty file for a new store, deletes the log beside it, and reads a cut page as zeros.
 */
export function ensureStoreFile(home: Home): void {
  if (!existsSync(home.database)) createStore(home);
  const size = sizeOf(home.database);
  // A last page that a full disk cut short is whole in the log.
  if (size < PAGE_BYTES || (size % PAGE_BYTES !== 0 && sizeOf(`${home.database}-wal`) === 0))
    throw damagedStore(home.database, `it was cut short at ${size} bytes`);
}

export function damagedStore(file: string, cause: string): PlugyardError {
  return new PlugyardError('STORE_DAMAGED', `The store ${file} is damaged: ${cause}.`, {
    hint: 'Nothing was changed or deleted. Restore it from a backup, or salvage it with sqlite3\'s ".recover". To start afresh, move the home away.',
  });
}

/** The store appears whole or not at all, so an empty file is never one that another process is still making. */
function createStore(home: Home): void {
  const dir = mkdtempSync(join(home.tmp, 'store-'));
  try {
    if (wasInUse(home)) throw damagedStore(home.database, 'it is missing, while the home holds plugins or their data');
    const draft = join(dir, 'draft');
    // SQLite gives its log the mode of this file.
    writeFileSync(draft, '', { mode: 0o600 });
    const connection = new DatabaseSync(draft);
    try {
      connection.exec(`PRAGMA page_size = ${PAGE_BYTES}; BEGIN; ${MIGRATIONS.join('')}
        PRAGMA user_version = ${MIGRATIONS.length}; COMMIT; PRAGMA journal_mode = WAL`);
    } finally {
      connection.close();
    }
    linkSync(draft, home.database);
  } catch (error) {
    const wasMadeMeanwhile = existsSync(home.database);
    if (!wasMadeMeanwhile) throw error;
  } finally {
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

function wasInUse(home: Home): boolean {
  const holdsFiles = (dir: string): boolean => readdirSync(dir).some((name) => !name.startsWith('.'));
  return sizeOf(`${home.database}-wal`) > 0 || [home.packages, home.assets, home.foldersOf('').data].some(holdsFiles);
}

export function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}
