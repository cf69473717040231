import type { JSONRPCMessage, Transport, TransportSendOptions } from '@modelcontextprotocol/client';
import { deferred, isJsonObject, type Json, type JsonObject, PlugyardError } from '@plugyard/core';
import { INTERNAL_ERROR, Interrupted, RpcError } from './errors.js';
import { PlainCalls } from './plain-calls.js';
import type { RequestId, Wire, WireListener } from './wire.js';

/**
 * A wire as the SDK's transport. It mends what hand-written servers get wrong in a message's envelope, and hands the
 * answers to plain calls past the SDK.
 *
 * The SDK counts its requests from 0, which a server that tests `if (message.id)` takes for a notification. So on the
 * wire its ids are the odd numbers, and those of plain calls the even ones.
 */
export class Link implements Transport, WireListener {
  onmessage: Transport['onmessage'];
  onclose: Transport['onclose'];
  readonly hasPerRequestStream: boolean;
  readonly wire: Wire;
  readonly plainCalls: PlainCalls;
  /** Takes a server's progress, whose tokens are the session's own. */
  onProgress: ((params: JsonObject) => void) | undefined;
  /** Replaces the next result before the SDK reads it, or throws the error that stands for it. */
  mendNextResult: ((result: JsonObject) => JsonObject) | undefined;
  /** Why nothing more can be sent. */
  endedBy: PlugyardError | undefined;
  readonly #ended = deferred<PlugyardError>();

  constructor(wire: Wire) {
    this.wire = wire;
    this.hasPerRequestStream = wire.isHttp;
    this.plainCalls = new PlainCalls(wire);
  }

  get ended(): Promise<PlugyardError> {
    return this.#ended.promise;
  }

  async start(): Promise<void> {
    this.wire.listen(this);
  }

  /** The SDK closes its transport when a handshake fails, but the wire is closed by whoever opened it. */
  async close(): Promise<void> {}

  setProtocolVersion(revision: string): void {
    this.wire.setRevision?.(revision);
  }

  send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (!('method' in message)) return this.wire.send(message, options);
    if ('id' in message) return this.wire.send({ ...message, id: toWireId(message.id) }, options);
    if (message.method !== 'notifications/cancelled') return this.wire.send(message, options);
    const params = { ...message.params, requestId: toWireId(message.params?.requestId as RequestId) };
    return this.wire.send({ ...message, params }, options);
  }

  receive({ id, method, params, result, error }: JsonObject): void {
    if (method === 'notifications/progress') {
      if (isJsonObject(params)) this.onProgress?.(params);
    } else if (method !== undefined) {
      this.#deliver({
        ...(id !== undefined && id !== null && { id }),
        method,
        ...(isJsonObject(params) && { params }),
      });
    } else if (typeof id === 'string' || typeof id === 'number') {
      if (error !== undefined && error !== null) this.fail(id, new RpcError(error));
      else this.#answer(id, result ?? null);
    }
  }

  /** The SDK takes only JSON-RPC errors, so one of ours travels as the `data` of one. */
  fail(id: RequestId, error: PlugyardError): void {
    if (isPlainCall(id)) return this.plainCalls.take(Number(id))?.reject(error);
    const { rpcCode, data } = error instanceof RpcError ? error : { rpcCode: INTERNAL_ERROR, data: error };
    this.#deliver({ id: toSdkId(id), error: { code: rpcCode, message: error.message, data } });
  }

  end(error: PlugyardError): void {
    if (this.endedBy) return;
    this.endedBy = error;
    this.#ended.resolve(error);
    this.plainCalls.failAll(Interrupted.by(error));
    this.onclose?.();
  }

  /** Resolves when nothing is left running. */
  stop(graceMs?: number): Promise<void> {
    this.end(new PlugyardError('PLUGIN_STOPPED', 'The plugin was stopped.'));
    return this.wire.close(graceMs);
  }

  #answer(id: RequestId, given: Json): void {
    if (isPlainCall(id)) return this.plainCalls.take(Number(id))?.resolve(given);
    const { _meta, ...members } = isJsonObject(given) ? given : {};
    const result = { resultType: 'complete', ...members, ...(isJsonObject(_meta) && { _meta }) };
    const mend = this.mendNextResult;
    this.mendNextResult = undefined;
    try {
      this.#deliver({ id: toSdkId(id), result: mend?.(result) ?? result });
    } catch (error) {
      this.fail(id, error as PlugyardError);
    }
  }

  #deliver(message: object): void {
    this.onmessage?.({ jsonrpc: '2.0', ...message } as JSONRPCMessage);
  }
}

function isPlainCall(id: RequestId): boolean {
  return Number(id) % 2 === 0;
}

/** A few of the SDK's ids are words, and pass as they are. */
function toWireId(id: RequestId): RequestId {
  return typeof id === 'number' ? id * 2 + 1 : id;
}

function toSdkId(id: RequestId): RequestId {
  return Number.isNaN(Number(id)) ? id : (Number(id) - 1) / 2;
}
