import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { deferred, untilAborted } from '@plugyard/core';
import type { Context } from '../context.js';

/** A call that runs longer than this, such as an upload, stops holding up the next. */
export const TURN_MS = 5000;
const POLL_MS = 10;

export interface Turn {
  /** Gives the call the whole of `TURN_MS` again, from now. */
  renew: () => void;
  /** Safe to repeat. */
  end: () => void;
}

/**
 * Lets calls to one instance run one after another, in this process and across processes. A script may swap a
 * single-use refresh token for the next one, and two at once would both send the same token.
 */
export class Turns {
  readonly #context: Context;
  readonly #lastInLine = new Map<string, Promise<void>>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** Resolves when it is the caller's turn. */
  async take(instance: string, signal: AbortSignal | undefined): Promise<Turn> {
    const { database, clock } = this.#context;
    const before = this.#lastInLine.get(instance) ?? Promise.resolve();
    const done = deferred();
    const next = before.then(() => done.promise);
    this.#lastInLine.set(instance, next);
    const holder = randomUUID();
    try {
      await untilAborted(before, signal);
      while (!this.#claim(instance, holder)) await sleep(POLL_MS, undefined, { signal });
    } catch (error) {
      done.resolve();
      throw error;
    }
    let cancelTimer = clock.after(TURN_MS, done.resolve);
    return {
      renew() {
        cancelTimer();
        cancelTimer = clock.after(TURN_MS, done.resolve);
        const sql = 'UPDATE turns SET expires_at = ? WHERE instance = ? AND holder = ?';
        database.run(sql, clock.now() + TURN_MS, instance, holder);
      },
      end() {
        cancelTimer();
        done.resolve();
        database.run('DELETE FROM turns WHERE instance = ? AND holder = ?', instance, holder);
      },
    };
  }

  /** The row expires by itself, so that a killed process holds up nobody. */
  #claim(instance: string, holder: string): boolean {
    const now = this.#context.clock.now();
    const sql = `INSERT INTO turns VALUES (?1, ?2, ?3 + ${TURN_MS})
      ON CONFLICT DO UPDATE SET holder = ?2, expires_at = ?3 + ${TURN_MS}
      WHERE expires_at NOT BETWEEN ?3 + 1 AND ?3 + 2 * ${TURN_MS}`;
    return this.#context.database.run(sql, instance, holder, now).changes > 0;
  }
}
