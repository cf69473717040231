import { PlugyardError, type RunObserver } from '@plugyard/core';
import type { Connection } from './connection.js';
import { SessionExpired } from './errors.js';
import type { Session } from './session.js';
import type { Wait } from './wait.js';

/** Keeps a session with an HTTP server, and opens another when the server has forgotten it. */
export class RenewingConnection implements Connection {
  readonly #openSession: (signal: AbortSignal) => Promise<Session>;
  readonly #observer: RunObserver;
  readonly #closing = new AbortController();
  /** Expired sessions, on which calls may still be running. */
  readonly #retired = new Set<Session>();
  #current: Session | undefined;
  #opening: Promise<Session> | undefined;
  #watched: readonly string[] = [];

  constructor(first: Session, openSession: (signal: AbortSignal) => Promise<Session>, observer: RunObserver) {
    this.#current = first;
    this.#openSession = openSession;
    this.#observer = observer;
  }

  async use<T>(work: (session: Session) => Promise<T>, wait: Wait): Promise<T> {
    const session = this.#current ?? (await this.#renewed(wait));
    try {
      return await work(session);
    } catch (error) {
      if (!(error instanceof SessionExpired)) throw error;
      if (session === this.#current) void this.#retire(session);
      return work(this.#current ?? (await this.#renewed(wait)));
    }
  }

  async watch(uris: readonly string[]): Promise<void> {
    this.#watched = uris;
    await this.#current?.subscriptions.watch(uris);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#opening?.catch(() => {});
    await Promise.all([this.#current, ...this.#retired].map(async (session) => session?.close()));
  }

  /** Callers share one handshake, and each waits for it only as long as it cares to. */
  async #renewed(wait: Wait): Promise<Session> {
    try {
      return await wait.for(() => (this.#opening ??= this.#renew().finally(() => (this.#opening = undefined))));
    } catch (error) {
      throw this.#closing.signal.aborted ? new PlugyardError('PLUGIN_STOPPED', 'The plugin was stopped.') : error;
    }
  }

  async #renew(): Promise<Session> {
    const session = await this.#openSession(this.#closing.signal);
    this.#current = session;
    if (this.#watched.length > 0) await session.subscriptions.watch(this.#watched);
    // A server that has restarted may have other tools than it last listed.
    this.#observer.changed();
    return session;
  }

  async #retire(session: Session): Promise<void> {
    this.#current = undefined;
    this.#retired.add(session);
    await session.drained();
    await session.close();
    this.#retired.delete(session);
  }
}
