import { type Json, type OfferedTool, PlugyardError, type RunObserver, type RuntimeCall } from '@plugyard/core';
import { SessionExpired } from './errors.js';
import type { Connection, Session } from './session.js';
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
  #hasRenewed = false;

  constructor(first: Session, openSession: (signal: AbortSignal) => Promise<Session>, observer: RunObserver) {
    this.#current = first;
    this.#openSession = openSession;
    this.#observer = observer;
  }

  async listTools(wait: Wait): Promise<OfferedTool[]> {
    const tools = await this.#use((session) => session.listTools(wait), wait);
    this.#hasRenewed = false;
    return tools;
  }

  async callTool(call: RuntimeCall, wait: Wait): Promise<Json> {
    try {
      return await this.#use((session) => session.callTool(call, wait), wait);
    } finally {
      // A server that has restarted may have other tools than it last listed.
      if (this.#hasRenewed) this.#observer.changed();
      this.#hasRenewed = false;
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#opening?.catch(() => {});
    await Promise.all([this.#current, ...this.#retired].map(async (session) => session?.close()));
  }

  async #use<T>(send: (session: Session) => Promise<T>, wait: Wait): Promise<T> {
    const session = this.#current ?? (await this.#renewed(wait));
    try {
      return await send(session);
    } catch (error) {
      if (!(error instanceof SessionExpired)) throw error;
      if (session === this.#current) void this.#retire(session);
      return send(this.#current ?? (await this.#renewed(wait)));
    }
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
    this.#current = await this.#openSession(this.#closing.signal);
    this.#hasRenewed = true;
    return this.#current;
  }

  async #retire(session: Session): Promise<void> {
    this.#current = undefined;
    this.#retired.add(session);
    await session.drained();
    await session.close();
    this.#retired.delete(session);
  }
}
