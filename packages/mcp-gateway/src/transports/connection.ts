import {
  type ElicitRequestFormParams,
  INVALID_REQUEST,
  isJSONRPCNotification,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type RequestId,
  type Server,
  type Transport,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import {
  type ClientPresence,
  deferred,
  type Deferred,
  isJsonObject,
  type JsonObject,
  Scope,
  STATELESS_REVISION,
  untilAborted,
} from '@plugyard/core';
import type { Endpoint } from '../endpoint.js';
import { type PlainCall, readPlainCall } from '../tools/plain-call.js';
import { errorResponse, isRequestId, type Responder } from '../json-rpc.js';

/**
 * A stateful connection to one client: a stdio stream, or an HTTP session. It answers plain calls itself, and passes
 * all other messages to the SDK's server, as its transport. Request ids are unique only within one connection.
 */
export class ClientConnection {
  readonly #endpoint: Endpoint;
  readonly #presence: ClientPresence;
  readonly #sendUnrelated: (message: JSONRPCMessage) => void;
  readonly #scope = new Scope();
  /** The open requests. Those that the SDK answers have no `stop`. */
  readonly #requests = new Map<RequestId, { responder: Responder; stop?: AbortController; isSubscription?: boolean }>();
  readonly #elicitations = new Map<RequestId, Deferred<unknown>>();
  readonly #transport: Transport = {
    start: async () => {},
    close: async () => {},
    send: async (message, options) => this.#relay(message, options?.relatedRequestId),
  };
  #server: Server | undefined;
  #lastElicitationId = 0;

  /** `sendUnrelated` sends the notifications that belong to no request. */
  constructor(endpoint: Endpoint, presence: ClientPresence, sendUnrelated: (message: JSONRPCMessage) => void) {
    this.#endpoint = endpoint;
    this.#presence = presence;
    this.#sendUnrelated = sendUnrelated;
    // Despite its name, this serves any stateful transport, in the revision that the client opens with.
    const serving = serveStdio(() => (this.#server = endpoint.createServer(presence)), { transport: this.#transport });
    this.#scope.defer(() => {
      for (const [id, { stop }] of this.#requests) {
        stop?.abort();
        this.#finish(id, errorResponse(id, INVALID_REQUEST, 'The connection was closed before the answer came.'));
      }
    });
    this.#scope.defer(() => serving.close());
    this.#scope.defer(endpoint.view.watch(() => void this.#server?.sendToolListChanged().catch(() => {})));
  }

  /** Whether a request waits for its answer. A subscription does not count, since it never ends by itself. */
  get isBusy(): boolean {
    return [...this.#requests.values()].some(({ isSubscription }) => !isSubscription);
  }

  /** Calls `responder.finish` exactly once for every message. */
  receive(message: unknown, responder: Responder): void {
    const { id, method } = isJsonObject(message) ? message : {};
    if (method !== undefined && isRequestId(id) && this.#requests.has(id)) {
      return responder.finish(errorResponse(id, INVALID_REQUEST, 'A request with this id is still open.'));
    }
    const call = readPlainCall(message);
    const revision = call && this.#revisionFor(call);
    if (revision) return void this.#call(call, revision, responder);

    if (isJSONRPCRequest(message)) {
      this.#requests.set(message.id, { responder, isSubscription: message.method === 'subscriptions/listen' });
      this.#transport.onmessage?.(message);
    } else if (isJSONRPCNotification(message)) {
      this.#transport.onmessage?.(message);
      if (message.method === 'notifications/cancelled') this.#cancel(message.params?.requestId);
      responder.finish();
    } else if (isJsonObject(message) && ('result' in message || 'error' in message)) {
      this.#takeAnswer(message);
      responder.finish();
    } else {
      responder.finish(
        errorResponse(isRequestId(id) ? id : undefined, INVALID_REQUEST, 'This is not a JSON-RPC message.'),
      );
    }
  }

  /** Cancels the calls in flight. Safe to repeat. */
  close(): Promise<void> {
    return this.#scope.close();
  }

  /** Undefined before the handshake, and for a call in another revision than the connection's. */
  #revisionFor({ statelessCapabilities }: PlainCall): string | undefined {
    const revision = this.#server?.getNegotiatedProtocolVersion();
    return (revision === STATELESS_REVISION) === (statelessCapabilities !== undefined) ? revision : undefined;
  }

  async #call(call: PlainCall, revision: string, responder: Responder): Promise<void> {
    const stop = new AbortController();
    this.#requests.set(call.id, { responder, stop });
    const answer = await this.#endpoint.answer(call, {
      revision,
      capabilities: call.statelessCapabilities ?? this.#server?.getClientCapabilities(),
      clientInfo: call.statelessClientInfo ?? this.#server?.getClientVersion(),
      presence: this.#presence,
      signal: stop.signal,
      notify: (notification) => responder.send({ jsonrpc: '2.0', ...notification }),
      elicit: (form, signal) => this.#elicit(form, signal, responder),
    });
    this.#finish(call.id, stop.signal.aborted ? undefined : answer);
  }

  #cancel(id: unknown): void {
    if (!isRequestId(id)) return;
    const stop = this.#requests.get(id)?.stop;
    if (stop) stop.abort();
    else this.#finish(id, undefined);
  }

  /** The SDK counts its requests from 0, and a 1.x client ignores a cancellation of id 0, so its form would stay open. */
  async #elicit(params: ElicitRequestFormParams, signal: AbortSignal, responder: Responder): Promise<unknown> {
    const id = ++this.#lastElicitationId;
    const answered = deferred<unknown>();
    this.#elicitations.set(id, answered);
    responder.send({ jsonrpc: '2.0', id, method: 'elicitation/create', params });
    try {
      return await untilAborted(answered.promise, signal);
    } finally {
      this.#elicitations.delete(id);
      if (signal.aborted)
        responder.send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
    }
  }

  #takeAnswer({ id, result, error }: JsonObject): void {
    const question = isRequestId(id) ? this.#elicitations.get(id) : undefined;
    if (result === undefined) question?.reject(error);
    else question?.resolve(result);
  }

  #relay(message: JSONRPCMessage, relatedId: RequestId | undefined): void {
    if (!('method' in message)) {
      if (message.id !== undefined) this.#finish(message.id, message);
    } else if (relatedId === undefined) this.#sendUnrelated(message);
    else this.#requests.get(relatedId)?.responder.send(message);
  }

  #finish(id: RequestId, answer: JSONRPCMessage | undefined): void {
    const request = this.#requests.get(id);
    this.#requests.delete(id);
    request?.responder.finish(answer);
  }
}
