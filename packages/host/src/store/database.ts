import { backup, DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { PlugyardError, toErrorInfo } from '@plugyard/core';
import type { Home } from './home.js';
import { MIGRATIONS } from './migrations.js';
import { Reserve } from './reserve.js';
import { BUSY_TIMEOUT_MS, explainStoreError } from './store-errors.js';
import { damagedStore, ensureStoreFile } from './store-file.js';

export type Parameter = string | number | null;

/** SQLite starts a copy over when the store changes between two steps, so it must take one step only. */
const ALL_PAGES = 2 ** 31 - 1;

/** The one SQLite file, which several processes may have open at once. */
export class Database {
  readonly #file: string;
  readonly #connection: DatabaseSyncInstance;
  readonly #reserve: Reserve;
  readonly #statements = new Map<string, StatementSyncInstance>();
  #inTransaction = false;
  #ownCommits = 0;
  #hasCommitted = false;
  #dataVersion = 0;
  #dataVersionAt = Number.NEGATIVE_INFINITY;
  #isJustRead = false;

  constructor(home: Home) {
    ensureStoreFile(home);
    this.#file = home.database;
    this.#reserve = new Reserve(home.reserve);
    this.#connection = this.withReserve(() => new DatabaseSync(this.#file, { timeout: BUSY_TIMEOUT_MS }));
    try {
      this.withReserve(() => this.#migrate());
    } catch (error) {
      this.#connection.close();
      throw error;
    }
    this.#reserve.refill();
  }

  /**
   * Differs after every `commit` of ours and every write of another process, so what was read before can be kept.
   * Inside a transaction it is NaN, which equals nothing: what is read there may yet be changed or rolled back.
   * Another process's writes of the last `maxAgeMs` may be missed.
   */
  revision(maxAgeMs = 0): number {
    if (this.#inTransaction) return Number.NaN;
    // Unlike `performance.now`, this has Node load nothing.
    const now = process.uptime() * 1000;
    if (!this.#isJustRead && now - this.#dataVersionAt >= maxAgeMs) {
      this.#dataVersionAt = now;
      this.#dataVersion = this.get<{ data_version: number }>('PRAGMA data_version')?.data_version ?? 0;
      // The pragma takes file locks, so it is read once per microtask. Any news of another process's write arrives in a later one.
      this.#isJustRead = true;
      queueMicrotask(() => (this.#isJustRead = false));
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

  /**
   * A durable transaction, for settings, secrets and the like: it is fsynced when this returns. On a full disk it draws
   * on the reserve, and `work` then runs again.
   */
  commit<T>(work: () => T): T {
    try {
      return this.commitUncached(work);
    } finally {
      this.#ownCommits++;
    }
  }

  /** `commit`, for rows that nothing keeps in memory. It leaves `revision` alone, so no instance has to be read again. */
  commitUncached<T>(work: () => T): T {
    if (this.#inTransaction) return work();
    this.#connection.exec('PRAGMA synchronous = FULL');
    try {
      this.#reserve.refill();
      return this.withReserve(() => this.batch(work));
    } finally {
      this.#hasCommitted = true;
      this.#connection.exec('PRAGMA synchronous = NORMAL');
    }
  }

  /** `commit`, for one statement. */
  write(sql: string, ...parameters: Parameter[]): void {
    this.commit(() => this.run(sql, ...parameters));
  }

  /**
   * A transaction for logs and caches: it survives a killed process, but is not fsynced.
   * It also keeps every other writer out while `work` runs.
   */
  batch<T>(work: () => T): T {
    return this.#transact('BEGIN IMMEDIATE', work);
  }

  /** Several queries that see the store as it was at one moment, and take its lock once. `work` must not write. */
  read<T>(work: () => T): T {
    return this.#transact('BEGIN', work);
  }

  /** Repeats `work` while the disk is full and the reserve has space to give. */
  withReserve<T>(work: () => T): T {
    for (;;) {
      try {
        return work();
      } catch (cause) {
        const error = explainStoreError(cause, this.#file);
        if (this.#inTransaction || toErrorInfo(error).code !== 'DISK_FULL' || !this.#reserve.release()) throw error;
      }
    }
  }

  /** Copies the store as it is at one moment to a new file, off the main thread. Writers are not held up. */
  async snapshot(file: string): Promise<void> {
    const source = new DatabaseSync(this.#file, { timeout: BUSY_TIMEOUT_MS });
    try {
      await backup(source, file, { rate: ALL_PAGES });
    } catch (error) {
      throw explainStoreError(error, this.#file);
    } finally {
      source.close();
    }
  }

  /** Takes every row of another store of the same schema, in one `commit` that begins with `before`. */
  copyFrom(file: string, before: () => void): void {
    this.run('ATTACH ? AS other', file);
    try {
      this.commit(() => {
        before();
        this.#connection.exec('PRAGMA defer_foreign_keys = ON');
        const sql = "SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
        for (const { name } of this.all<{ name: string }>(sql))
          this.#connection.exec(`REPLACE INTO main.${name} SELECT * FROM other.${name}`);
      });
    } finally {
      this.run('DETACH other');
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
      if (this.#hasCommitted) this.#connection.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    } catch (error) {
      // Nothing is lost: the WAL keeps it until there is room.
      if (toErrorInfo(explainStoreError(error, this.#file)).code !== 'DISK_FULL') throw error;
    } finally {
      this.#statements.clear();
      this.#connection.close();
    }
  }

  #transact<T>(begin: string, work: () => T): T {
    if (this.#inTransaction) return work();
    this.run(begin);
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

  #use<T>(sql: string, use: (statement: StatementSyncInstance) => T): T {
    try {
      let statement = this.#statements.get(sql);
      if (!statement) {
        statement = this.#connection.prepare(sql);
        this.#statements.set(sql, statement);
      }
      return use(statement);
    } catch (error) {
      throw explainStoreError(error, this.#file);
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
}
