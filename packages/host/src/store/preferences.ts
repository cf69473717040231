import type { Database } from './database.js';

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

  set(key: string, value: unknown): void {
    this.#database.commit(() => {
      if (value === undefined) this.#database.run('DELETE FROM preferences WHERE key = ?', key);
      else this.#database.run('REPLACE INTO preferences VALUES (?, ?)', key, JSON.stringify(value));
    });
  }
}
