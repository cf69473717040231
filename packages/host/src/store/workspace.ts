import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import type { Database } from './database.js';
import { removeFolder } from './remove-folder.js';
import { isBusy } from './store-errors.js';

/** Held while a backup is made. Packages and the files of assets are then deleted only afterwards. */
export const BACKUP_HOLD = 'backup';

/**
 * This process's folder for temporary files. It holds a file lock, which the operating system releases when the process
 * ends, so any process can tell the folder of a killed host from that of a busy one, and clear it.
 */
export class Workspace {
  readonly #root: string;
  readonly #database: Database;
  readonly #holds = new Map<string, number>();
  #own: { dir: string; lock: DatabaseSyncInstance } | undefined;
  #swept: Promise<unknown> | undefined;

  constructor(root: string, database: Database) {
    this.#root = root;
    this.#database = database;
  }

  /** Names this process in the store, for `isAlive`. */
  get id(): string {
    return basename(this.#dir);
  }

  isAlive(id: string): boolean {
    try {
      lock(join(this.#root, id)).close();
      return false;
    } catch (error) {
      return isBusy(error);
    }
  }

  /** A new empty folder, on the home's file system. Whatever the caller leaves of it goes when the host closes. */
  makeFolder(purpose: string): string {
    return mkdtempSync(join(this.#dir, `${purpose}-`));
  }

  /** `makeFolder`, for `await using`. */
  tempFolder(purpose: string): { path: string } & AsyncDisposable {
    const path = this.makeFolder(purpose);
    return { path, [Symbol.asyncDispose]: () => removeFolder(path) };
  }

  /** Tells every process that `name` is in use here, until the returned function is called. */
  hold(name: string): () => void {
    const marker = join(this.#dir, 'holds', name);
    const count = (change: number): number => {
      const holders = (this.#holds.get(name) ?? 0) + change;
      if (holders > 0) this.#holds.set(name, holders);
      else this.#holds.delete(name);
      return holders;
    };
    if (!this.#holds.has(name)) writeFileSync(marker, '');
    count(1);
    return () => {
      if (count(-1) === 0) rmSync(marker, { force: true });
    };
  }

  /** Holds `name` until this process ends, unless another holds it. */
  claim(name: string): boolean {
    return this.#database.batch(() => {
      const isFree = !this.isHeld(name);
      if (isFree) this.hold(name);
      return isFree;
    });
  }

  isHeld(name: string): boolean {
    return readdirSync(this.#root).some((id) => existsSync(join(this.#root, id, 'holds', name)) && this.isAlive(id));
  }

  /** Whether a killed host has left its folder. */
  hasAbandoned(): boolean {
    return readdirSync(this.#root).some((id) => !this.isAlive(id));
  }

  /** Clears what killed hosts have left, unless this host has done so. */
  sweep(): void {
    // The transaction keeps other processes from making a folder that is not locked yet.
    this.#swept ??= Promise.allSettled(
      this.#database
        .batch(() => readdirSync(this.#root).filter((id) => !this.isAlive(id)))
        .map((id) => removeFolder(join(this.#root, id))),
    );
  }

  async close(): Promise<void> {
    await this.#swept;
    if (!this.#own) return;
    this.#own.lock.close();
    await removeFolder(this.#own.dir);
  }

  /** Made on first use, so that a command that only reads leaves no trace. */
  get #dir(): string {
    // The transaction keeps other processes from finding the folder before it is locked.
    this.#own ??= this.#database.withReserve(() =>
      this.#database.batch(() => {
        this.sweep();
        const dir = mkdtempSync(join(this.#root, 'host-'));
        mkdirSync(join(dir, 'holds'));
        return { dir, lock: lock(dir, { wait: true }) };
      }),
    );
    return this.#own.dir;
  }
}

/** Node has no `flock`, but SQLite takes just such a lock on every system. */
function lock(dir: string, { wait = false } = {}): DatabaseSyncInstance {
  const connection = new DatabaseSync(join(dir, 'lock'), { timeout: wait ? 5000 : 0 });
  try {
    // A liveness check takes a shared lock, so that two checks never mistake each other for the holder.
    connection.exec(wait ? 'PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE' : 'PRAGMA user_version');
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}
