import type { Clock, ErrorInfo } from '@plugyard/core';
import { type Instance, setupStamp } from '../instances/instance.js';
import type { Events } from '../log/events.js';
import type { Database } from '../store/database.js';
import { type InstanceRows, rowsOfEach, rowsOfOne } from '../store/instance-rows.js';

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
    return readProblem(instance, rowsOfOne(this.#deps.database, instance.id));
  }

  /** `of`, for one listing: the store is read once, and not once for each instance. */
  snapshot(): Pick<Problems, 'of'> {
    const rowsOf = rowsOfEach(this.#deps.database);
    return { of: (instance) => readProblem(instance, rowsOf(instance.id)) };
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

function readProblem(instance: Instance, rowsOf: InstanceRows): Problem | undefined {
  const [row] = rowsOf<{ stamp: string; error: string; at: number }>('SELECT * FROM problems');
  return row && row.stamp === setupStamp(instance)
    ? { error: JSON.parse(row.error) as ErrorInfo, at: row.at }
    : undefined;
}
