import type { Database } from '../store/database.js';
import type { Instance } from './instance.js';

/** Notes that the owner has been told of this missing requirement for this version. False if they had been already. */
export function markNotified(database: Database, { id, plugin }: Instance, requirement: string): boolean {
  return database.run('INSERT OR IGNORE INTO notices VALUES (?, ?, ?)', id, plugin.version, requirement).changes > 0;
}
