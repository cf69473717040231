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
  deferred,
  type Deferred,
  isJsonObject,
  type JsonObject,
  Scope,
  STATELESS_REVISION,
  untilAborted,
} from '@plugyard/core';
import type { Endpoint } from './endpoint.js';
import { type PlainCall, readPlainCall } from './plain-call.js';
import { errorResponse, isRequestId, type Outlet } from './protocol.js';

/**
 * A lasting conversation with one client: a stdio stream, or an HTTP session. It answers plain calls itself, and is the
 * transport of the SDK's server for the rest. Request ids mean something only within it.
 */
export class Connection {
  readonly #endpoint: Endpoint;
  readonly #announce: (message: JSONRPCMessage) => void;
  readonly #scope = new Scope();
  /** Those that the SDK answers have no `stop`. */
  readonly #requests = new Map<RequestId, { outlet: Outlet; stop?: AbortController; isSubscription?: boolean }>();
  readonly #questions = new Map<RequestId, Deferred<unknown>>();
  readonly #transport: Transport = {
    start: async () => {},
    close: async () => {},
    send: async (message, options) => this.#relay(message, options?.relatedRequestId),
  };
  #server: Server | undefined;
  #lastQuestionId = 0;

  /** `announce` sends what belongs to no request. */
  constructor(endpoint: Endpoint, announce: (message: JSONRPCMessage) => void) {
    this.#endpoint = endpoint;
    this.#announce = announce;
    // Despite its name, this serves any transport that lasts, in the revision that the client opens with.
    const serving = serveStdio(() => (this.#server = endpoint.createServer()), { transport: this.#transport });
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

  /** Calls `outlet.finish` once for every message, sooner or later. */
  receive(message: unknown, outlet: Outlet): void {
    const { id, method } = isJsonObject(message) ? message : {};
    if (method !== undefined && isRequestId(id) && this.#requests.has(id)) {
      return outlet.finish(errorResponse(id, INVALID_REQUEST, 'A request with this id is still open.'));
    }
    const call = readPlainCall(message);
    const revision = call && this.#revisionFor(call);
    if (revision) return void this.#call(call, revision, outlet);

    if (isJSONRPCRequest(message)) {
      this.#requests.set(message.id, { outlet, isSubscription: message.method === 'subscriptions/listen' });
      this.#transport.onmessage?.(message);
    } else if (isJSONRPCNotification(message)) {
      this.#transport.onmessage?.(message);
      if (message.method === 'notifications/cancelled') this.#cancel(message.params?.requestId);
      outlet.finish();
    } else if (isJsonObject(message) && ('result' in message || 'error' in message)) {
      this.#takeAnswer(message);
      outlet.finish();
    } else {
      outlet.finish(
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

  async #call(call: PlainCall, revision: string, outlet: Outlet): Promise<void> {
    const stop = new AbortController();
    this.#requests.set(call.id, { outlet, stop });
    const answer = await this.#endpoint.answer(call, {
      revision,
      capabilities: call.statelessCapabilities ?? this.#server?.getClientCapabilities(),
      clientInfo: call.statelessClientInfo ?? this.#server?.getClientVersion(),
      signal: stop.signal,
      notify: (notification) => outlet.send({ jsonrpc: '2.0', ...notification }),
      elicit: (form, signal) => this.#elicit(form, signal, outlet),
    });
    this.#finish(call.id, stop.signal.aborted ? undefined : answer);
  }

  #cancel(id: unknown): void {
    if (!isRequestId(id)) return;
    const stop = this.#requests.get(id)?.stop;
    if (stop) stop.abort();
    else this.#finish(id, undefined);
  }

  /** The SDK counts its requests from 0, and a 1.x client ignores the cancellation of that id: its form would stay. */
  async #elicit(params: ElicitRequestFormParams, signal: AbortSignal, outlet: Outlet): Promise<unknown> {
    const id = ++this.#lastQuestionId;
    const answered = deferred<unknown>();
    this.#questions.set(id, answered);
    outlet.send({ jsonrpc: '2.0', id, method: 'elicitation/create', params });
    try {
      return await untilAborted(answered.promise, signal);
    } finally {
      this.#questions.delete(id);
      if (signal.aborted) outlet.send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
    }
  }

  #takeAnswer({ id, result, error }: JsonObject): void {
    const question = isRequestId(id) ? this.#questions.get(id) : undefined;
    if (result === undefined) question?.reject(error);
    else question?.resolve(result);
  }

  #relay(message: JSONRPCMessage, relatedId: RequestId | undefined): void {
    if (!('method' in message)) {
      if (message.id !== undefined) this.#finish(message.id, message);
    } else if (relatedId === undefined) this.#announce(message);
    else this.#requests.get(relatedId)?.outlet.send(message);
  }

  #finish(id: RequestId, answer: JSONRPCMessage | undefined): void {
    const request = this.#requests.get(id);
    this.#requests.delete(id);
    request?.outlet.finish(answer);
  }
}
