import type { PlugyardError, RpcPeer } from '@plugyard/core';
import type { Session } from './session.js';
import type { Wait } from './wait.js';

/** A server that is ready for use, on one session or on several in a row. */
export interface Connection {
  use<T>(work: (session: Session) => Promise<T>, wait: Wait): Promise<T>;
  /** Sets the resources whose changes the server is to report. Never rejects. */
  watch(uris: readonly string[]): Promise<void>;
  close(): Promise<void>;
  /** Says why it can no longer be used. Absent if only `close` ends it. */
  readonly ended?: Promise<PlugyardError>;
  readonly peer?: RpcPeer;
}

/** A process has one session, and ends with it. */
export function singleSession(session: Session): Connection {
  return {
    use: (work) => work(session),
    watch: (uris) => session.subscriptions.watch(uris),
    close: () => session.close(),
    ended: session.client.link.ended,
    peer: session.peer,
  };
}
