import type { Clock, ErrorInfo } from '@plugyard/core';
import { type Instance, setupStamp } from '../instances/instance.js';
import type { Events } from '../log/events.js';
import type { Database } from '../store/database.js';

export interface Problem {
  /** Masked. */
  error: ErrorInfo;
  /** Epoch milliseconds. */
  at: number;
}

interface Deps {
  database: Database;
  events: Events;
  clock: Clock;
}

/** Trying again cannot help: the server has refused its credentials, or wants a sign-in. */
export function needsOwner({ code }: ErrorInfo): boolean {
  return code === 'NEEDS_SETUP' || code === 'NEEDS_SIGN_IN';
}

/**
 * Why an instance last failed to start, or was turned away by its server. It is stored, so every process shows it.
 * It lapses when the owner changes the instance's version, settings, secrets or grants.
 */
export class Problems {
  readonly #deps: Deps;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  of(instance: Instance): Problem | undefined {
    const sql = 'SELECT stamp, error, at FROM problems WHERE instance = ?';
    const row = this.#deps.database.get<{ stamp: string; error: string; at: number }>(sql, instance.id);
    return row && row.stamp === setupStamp(instance)
      ? { error: JSON.parse(row.error) as ErrorInfo, at: row.at }
      : undefined;
  }

  note(instance: Instance, error: ErrorInfo): void {
    const { database, events, clock } = this.#deps;
    const sql = 'REPLACE INTO problems SELECT id, ?, ?, ? FROM instances WHERE id = ?';
    database.batch(() => database.run(sql, setupStamp(instance), JSON.stringify(error), clock.now(), instance.id));
    events.emit({ type: 'changed', instance: instance.id });
  }

  clear({ id }: Instance): void {
    const { database, events } = this.#deps;
    // Most starts have nothing to clear, and should not wait for the write lock.
    if (!database.get('SELECT 1 FROM problems WHERE instance = ?', id)) return;
    database.batch(() => database.run('DELETE FROM problems WHERE instance = ?', id));
    events.emit({ type: 'changed', instance: id });
  }
}
