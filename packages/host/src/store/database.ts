import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { messageOf, PlugyardError } from '@plugyard/core';
import type { Home } from './home.js';
import { MIGRATIONS } from './migrations.js';
import { damagedStore, ensureStoreFile } from './store-file.js';

export type Parameter = string | number | null;

export const BUSY_TIMEOUT_MS = 15_000;

/** The one SQLite file, which several processes may have open at once. */
export class Database {
  readonly #file: string;
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();
  #inTransaction = false;
  #ownCommits = 0;
  #dataVersion: number | undefined;

  constructor(home: Home) {
    ensureStoreFile(home);
    this.#file = home.database;
    this.#connection = new DatabaseSync(this.#file, { timeout: BUSY_TIMEOUT_MS });
    try {
      this.#migrate();
    } catch (error) {
      this.#connection.close();
      throw this.#explain(error);
    }
  }

  /**
   * Differs after every `commit` of ours and every write of another process, so what was read before can be kept.
   * Inside a transaction it is NaN, which equals nothing: what is read there may yet be changed or rolled back.
   */
  get revision(): number {
    if (this.#inTransaction) return Number.NaN;
    if (this.#dataVersion === undefined) {
      this.#dataVersion = this.get<{ data_version: number }>('PRAGMA data_version')?.data_version ?? 0;
      // The pragma takes file locks, so it is read once per microtask. Any news of another process's write arrives in a later one.
      queueMicrotask(() => (this.#dataVersion = undefined));
    }
    return this.#dataVersion + this.#ownCommits;
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.#use(sql, (statement) => statement.get(...parameters) as Row | undefined);
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#use(sql, (statement) => statement.all(...parameters) as Row[]);
  }

  run(sql: string, ...parameters: Parameter[]): { changes: number; lastInsertRowid: number } {
    return this.#use(sql, (statement) => statement.run(...parameters) as { changes: number; lastInsertRowid: number });
  }

  /** Bounds the rows that one instance has in a table. */
  keepNewest(table: string, instance: string, count: number): void {
    this.run(
      `DELETE FROM ${table} WHERE instance = ?1
       AND rowid <= (SELECT rowid FROM ${table} WHERE instance = ?1 ORDER BY rowid DESC LIMIT 1 OFFSET ?2)`,
      instance,
      count,
    );
  }

  /** A durable transaction, for settings, secrets and the like: it is fsynced when this returns. */
  commit<T>(work: () => T): T {
    if (this.#inTransaction) return work();
    this.#connection.exec('PRAGMA synchronous = FULL');
    try {
      return this.batch(work);
    } finally {
      this.#ownCommits++;
      this.#connection.exec('PRAGMA synchronous = NORMAL');
    }
  }

  /**
   * A transaction for logs and caches: it survives a killed process, but is not fsynced.
   * It also keeps every other writer out while `work` runs.
   */
  batch<T>(work: () => T): T {
    if (this.#inTransaction) return work();
    this.run('BEGIN IMMEDIATE');
    this.#inTransaction = true;
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } catch (error) {
      if (this.#connection.isTransaction) this.run('ROLLBACK');
      throw error;
    } finally {
      this.#inTransaction = false;
    }
  }

  /** Reads every page, and throws STORE_DAMAGED if one is wrong. */
  verify(): void {
    const verdict = this.get<{ quick_check: string }>('PRAGMA quick_check(1)')?.quick_check;
    if (verdict !== 'ok') throw damagedStore(this.#file, String(verdict));
  }

  /** Rewrites the file, so that nothing that was deleted or replaced lingers in its free pages or its WAL. */
  scrub(): void {
    this.run('VACUUM');
    this.get('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    try {
      // The driver closes the file only after garbage collection, so checkpoint the WAL now: a copy of the database
      // file then misses nothing. If another process has it open, that one checkpoints it later.
      if (this.#ownCommits > 0) this.#connection.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    } finally {
      this.#statements.clear();
      this.#connection.close();
    }
  }

  #use<T>(sql: string, use: (statement: StatementSyncInstance) => T): T {
    try {
      let statement = this.#statements.get(sql);
      if (!statement) {
        statement = this.#connection.prepare(sql);
        this.#statements.set(sql, statement);
      }
      return use(statement);
    } catch (error) {
      throw this.#explain(error);
    }
  }

  #migrate(): void {
    const version = (): number => this.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
    if (version() === 0) throw damagedStore(this.#file, 'it has none of its tables');
    // Deleted rows are overwritten, so that a replaced secret's sealed form does not linger in the file.
    this.#connection.exec('PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST');
    if (version() === MIGRATIONS.length) return;
    this.commit(() => {
      if (version() > MIGRATIONS.length) {
        throw new PlugyardError('INCOMPATIBLE', `${this.#file} was written by a later version of Plugyard.`, {
          hint: 'Update Plugyard, or use another home.',
          remedy: { action: 'change-home' },
        });
      }
      for (const migration of MIGRATIONS.slice(version())) this.#connection.exec(migration);
      this.#connection.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
  }

  #explain(error: unknown): unknown {
    const message = messageOf(error);
    if (/disk is full/.test(message)) {
      return new PlugyardError('DISK_FULL', `The disk that holds ${this.#file} is full.`, {
        hint: 'Free some space and try again.',
      });
    }
    if (isBusy(error)) {
      return new PlugyardError(
        'BUSY',
        `Another program has kept ${this.#file} locked for ${BUSY_TIMEOUT_MS / 1000} s.`,
        {
          hint: 'Close it, or let it finish, and try again.',
        },
      );
    }
    return /is malformed|malformed database|not a database|unsupported file format/.test(message)
      ? damagedStore(this.#file, message)
      : error;
  }
}

export function isBusy(error: unknown): boolean {
  return /database is locked/.test(messageOf(error));
}
