import { setTimeout as sleep } from 'node:timers/promises';
import { deferred, lazy, untilAborted } from '@plugyard/core';
import type { Database } from '../store/database.js';
import type { Workspace } from '../store/workspace.js';

const POLL_MS = 20;

interface Deps {
  database: Database;
  workspace: Workspace;
}

/**
 * Lets work on one instance's credentials run one after another, in this process and across processes. A script or
 * the host may swap a single-use refresh token for the next one, and two at once would both send the same token.
 */
export class CredentialLocks {
  readonly #deps: Deps;
  readonly #lastInLine = new Map<string, Promise<void>>();

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  /** Resolves when the caller has the lock, with the function that releases it. Releasing twice is safe. */
  async take(instance: string, signal: AbortSignal | undefined): Promise<() => void> {
    const { database, workspace } = this.#deps;
    const before = this.#lastInLine.get(instance) ?? Promise.resolve();
    const done = deferred();
    const next = before.then(() => done.promise);
    this.#lastInLine.set(instance, next);
    try {
      await untilAborted(before, signal);
      while (!this.#claim(instance)) await sleep(POLL_MS, undefined, { signal });
    } catch (error) {
      done.resolve();
      throw signal?.aborted ? signal.reason : error;
    }
    return lazy(() => {
      done.resolve();
      database.run('DELETE FROM turns WHERE instance = ? AND holder = ?', instance, workspace.id);
    });
  }

  /** The holder is a host process. The lock of one that was killed is taken over. */
  #claim(instance: string): boolean {
    const { database, workspace } = this.#deps;
    const holder = database.get<{ holder: string }>('SELECT holder FROM turns WHERE instance = ?', instance)?.holder;
    if (holder !== undefined && holder !== workspace.id && workspace.isAlive(holder)) return false;
    const sql = 'INSERT INTO turns VALUES (?1, ?2) ON CONFLICT DO UPDATE SET holder = ?2 WHERE holder = ?3';
    return database.run(sql, instance, workspace.id, holder ?? null).changes > 0;
  }
}
