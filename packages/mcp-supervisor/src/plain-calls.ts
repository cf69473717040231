import { deferred, type Deferred, type Json, type JsonObject, type PlugyardError, TransientMap } from '@plugyard/core';
import type { Wait } from './wait.js';
import type { Wire } from './wire.js';

export interface PlainCallOptions {
  wait: Wait;
  headers: Record<string, string> | undefined;
  /** The `_meta` that revision 2026-07-28 wants on every message. */
  envelope: JsonObject | undefined;
}

/** The short path: the first request of a `tools/call`, without the SDK's checks of each message against its schemas. */
export class PlainCalls {
  readonly #wire: Wire;
  readonly #open = new TransientMap<number, { answer: Deferred<Json>; stopWatching: () => void }>();
  #lastId = 0;

  constructor(wire: Wire) {
    this.#wire = wire;
  }

  /** Resolves with the result, unchecked. Throws or rejects with a `PlugyardError`. */
  send(params: object, { wait, headers, envelope }: PlainCallOptions): Promise<Json> {
    const id = (this.#lastId += 2);
    const stream = this.#wire.isHttp ? new AbortController() : undefined;
    const answer = deferred<Json>();
    const stopWatching = wait.watch((error) => {
      this.take(id)?.reject(error);
      stream?.abort();
      // From revision 2026-07-28 on, closing a request's own stream is the cancellation.
      if (!stream || !envelope) this.#cancel(id, envelope);
    });
    this.#open.set(id, { answer, stopWatching });
    this.#wire
      .send({ jsonrpc: '2.0', id, method: 'tools/call', params }, { requestSignal: stream?.signal, headers })
      .catch((error: PlugyardError) => this.take(id)?.reject(error));
    return answer.promise;
  }

  /** Closes a call, for the caller to settle. Undefined for an id that is not awaited. */
  take(id: number): Deferred<Json> | undefined {
    const call = this.#open.take(id);
    call?.stopWatching();
    return call?.answer;
  }

  failAll(error: PlugyardError): void {
    for (const [id] of this.#open.entries()) this.take(id)?.reject(error);
  }

  #cancel(requestId: number, _meta: JsonObject | undefined): void {
    const params = { requestId, reason: 'cancelled', _meta };
    // The caller already has its error, and a server that cannot be told has nothing to add.
    this.#wire.send({ jsonrpc: '2.0', method: 'notifications/cancelled', params }).catch(() => {});
  }
}
