import type { RecordStore } from '@plugyard/core';
import type { Database } from './database.js';

/** Sorts after any character that a key can go on with. */
const LAST_CHARACTER = '\u{10FFFF}';

export function openRecords(database: Database, space: string): RecordStore {
  return {
    get<T>(key: string) {
      const row = database.get<{ value: string }>('SELECT value FROM records WHERE space = ? AND key = ?', space, key);
      return row && (JSON.parse(row.value) as T);
    },
    list<T>(prefix: string, { limit = -1, reverse = false } = {}) {
      const sql = `SELECT key, value FROM records WHERE space = ? AND key BETWEEN ? AND ? ORDER BY key ${reverse ? 'DESC' : ''} LIMIT ?`;
      const rows = database.all<{ key: string; value: string }>(sql, space, prefix, prefix + LAST_CHARACTER, limit);
      return rows.map(({ key, value }): [string, T] => [key, JSON.parse(value) as T]);
    },
    write(changes) {
      database.commit(() => {
        for (const [key, value] of Object.entries(changes)) {
          if (value === undefined) database.run('DELETE FROM records WHERE space = ? AND key = ?', space, key);
          else database.run('REPLACE INTO records VALUES (?, ?, ?)', space, key, JSON.stringify(value));
        }
      });
    },
  };
}
