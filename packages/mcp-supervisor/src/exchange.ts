import {
  deferred,
  type Deferred,
  isJsonObject,
  type Json,
  type JsonObject,
  PlugyardError,
  type Progress,
  withoutExactNumbers,
} from '@plugyard/core';
import { Interrupted, RpcError } from './errors.js';
import type { Wait } from './wait.js';
import type { Wire, WireListener } from './wire.js';

export interface RequestOptions {
  /** Without it, the request stays open until it is answered or the exchange ends, and is never cancelled. */
  wait?: Wait;
  onProgress?: (progress: Progress) => void;
  headers?: Record<string, string>;
}

interface OpenRequest {
  answer: Deferred<Json>;
  stopWatching: (() => void) | undefined;
  onProgress: RequestOptions['onProgress'];
}

/** Our requests on one wire: numbers them from 1, and matches answers and progress to them. */
export class Exchange implements WireListener {
  readonly wire: Wire;
  /** The `_meta` that revision 2026-07-28 wants on every message. Earlier revisions have none. */
  envelope: JsonObject | undefined;
  readonly #open = new Map<number, OpenRequest>();
  readonly #ended = deferred<PlugyardError>();
  #onOtherMessage: ((message: JsonObject) => void) | undefined;
  #diversion: { prefix: string; take: (message: JsonObject) => void } | undefined;
  #lastId = 0;
  #endedBy: PlugyardError | undefined;

  constructor(wire: Wire) {
    this.wire = wire;
  }

  /** Resolves with `PLUGIN_CRASHED` or `PLUGIN_STOPPED`, whichever comes first. */
  get ended(): Promise<PlugyardError> {
    return this.#ended.promise;
  }

  /** `onOtherMessage` gets the server's requests and notifications, and the answers to ids that are not ours. */
  start(onOtherMessage: (message: JsonObject) => void): void {
    this.#onOtherMessage = onOtherMessage;
    this.wire.listen(this);
  }

  /** The server's requests and notifications whose method starts with `prefix` go to `take` instead. */
  divert(prefix: string, take: (message: JsonObject) => void): void {
    this.#diversion = { prefix, take };
  }

  /** Resolves with the result, unchecked. Throws or rejects with a `PlugyardError`. */
  request(method: string, params: object, { wait, onProgress, headers }: RequestOptions = {}): Promise<Json> {
    if (this.#endedBy) throw this.#endedBy;
    const id = ++this.#lastId;
    const stream = this.wire.isHttp ? new AbortController() : undefined;
    const answer = deferred<Json>();
    const stopWatching = wait?.watch((error) => {
      this.fail(id, error);
      this.#cancel(id, stream);
    });
    this.#open.set(id, { answer, stopWatching, onProgress });

    const _meta = onProgress ? { ...this.envelope, progressToken: id } : this.envelope;
    this.wire
      .send(
        { jsonrpc: '2.0', id, method, params: _meta ? { ...params, _meta } : params },
        { requestSignal: stream?.signal, headers },
      )
      .catch((error: PlugyardError) => this.fail(id, error));
    return answer.promise;
  }

  receive(message: JsonObject): void {
    const { id, method, params, result, error } = message;
    if (method === 'notifications/progress') {
      if (isJsonObject(params))
        this.#open.get(Number(params.progressToken))?.onProgress?.(toProgress(withoutExactNumbers(params)));
    } else if (this.#diversion && typeof method === 'string' && method.startsWith(this.#diversion.prefix)) {
      this.#diversion.take(message);
    } else if (method !== undefined || (typeof id === 'string' && Number.isNaN(Number(id)))) {
      this.#onOtherMessage?.(message);
    } else if (error === undefined || error === null) {
      this.#take(Number(id))?.resolve(result ?? null);
    } else {
      this.fail(Number(id), new RpcError(error));
    }
  }

  fail(id: number, error: PlugyardError): void {
    this.#take(id)?.reject(error);
  }

  end(error: PlugyardError): void {
    if (this.#endedBy) return;
    this.#endedBy = error;
    this.#ended.resolve(error);
    for (const id of this.#open.keys()) this.fail(id, new Interrupted(error.code, error.message, { hint: error.hint }));
  }

  /** Resolves when the requests that are open now have been settled. */
  async drained(): Promise<void> {
    await Promise.allSettled([...this.#open.values()].map(({ answer }) => answer.promise));
  }

  close(graceMs?: number): Promise<void> {
    this.end(new PlugyardError('PLUGIN_STOPPED', 'The plugin was stopped.'));
    return this.wire.close(graceMs);
  }

  #take(id: number): Deferred<Json> | undefined {
    const request = this.#open.get(id);
    this.#open.delete(id);
    request?.stopWatching?.();
    return request?.answer;
  }

  #cancel(requestId: number, stream: AbortController | undefined): void {
    stream?.abort();
    // From revision 2026-07-28 on, closing a request's own stream is the cancellation.
    if (stream && this.envelope) return;
    const params = { requestId, reason: 'cancelled', _meta: this.envelope };
    // The caller already has its error, and a server that cannot be told has nothing to add.
    this.wire.send({ jsonrpc: '2.0', method: 'notifications/cancelled', params }).catch(() => {});
  }
}

function toProgress({ progress, total, message }: JsonObject): Progress {
  const hasTotal = typeof progress === 'number' && typeof total === 'number' && total > 0;
  return {
    ...(hasTotal && { fraction: Math.min(Math.max(progress / total, 0), 1) }),
    ...(typeof message === 'string' && { message }),
  };
}
