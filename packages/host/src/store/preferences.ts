import type { Database } from './database.js';

/** The SQL condition for what the host notes for itself, which holds on this machine only. */
export const LOCAL_PREFERENCES = "key LIKE 'cache:%' OR key LIKE 'told:%'";

/** Single JSON values that belong to the home and to no plugin. */
export class Preferences {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get<T>(key: string): T | undefined {
    const row = this.#database.get<{ value: string }>('SELECT value FROM preferences WHERE key = ?', key);
    return row && (JSON.parse(row.value) as T);
  }

  removeLocal(): void {
    this.#database.run(`DELETE FROM preferences WHERE ${LOCAL_PREFERENCES}`);
  }

  set(key: string, value: unknown): void {
    if (value === undefined) this.#database.write('DELETE FROM preferences WHERE key = ?', key);
    else this.#database.write('REPLACE INTO preferences VALUES (?, ?)', key, JSON.stringify(value));
  }
}
