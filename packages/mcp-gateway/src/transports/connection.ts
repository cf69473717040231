import {
  INVALID_REQUEST,
  isJSONRPCNotification,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type RequestId,
  type Server,
  type Transport,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import {
  type ClientPresence,
  isJsonObject,
  isLevelWanted,
  Scope,
  STATELESS_REVISION,
  TransientMap,
} from '@plugyard/core';
import { Watches } from '../content/watches.js';
import type { Endpoint, EndpointEvent } from '../endpoint.js';
import { errorResponse, isRequestId, type Responder } from '../json-rpc.js';
import type { Ask, RequestContext } from '../requests/request.js';
import { type PlainCall, readPlainCall } from '../tools/plain-call.js';
import { CallControllers } from './call-controllers.js';
import { ClientQuestions } from './client-questions.js';

interface OpenRequest {
  responder: Responder;
  /** Absent for a request that the SDK answers. */
  stop?: AbortController;
  /** Present for `subscriptions/listen`, and ends its watches. */
  listening?: AbortController;
}

/**
 * A stateful connection to one client: a stdio stream, or an HTTP session. It answers plain calls itself, and passes
 * all other messages to the SDK's server, as its transport. Request ids are unique only within one connection.
 */
export class ClientConnection {
  /** The least severe log messages that the client has asked for. */
  logLevel: string | undefined;
  readonly #endpoint: Endpoint;
  readonly #presence: ClientPresence;
  readonly #sendUnrelated: (message: JSONRPCMessage) => void;
  readonly #scope = new Scope();
  readonly #requests = new TransientMap<RequestId, OpenRequest>();
  readonly #controllers = new CallControllers();
  readonly #questions = new ClientQuestions();
  readonly #watches: Watches;
  /** Of `resources/subscribe`, by address. */
  readonly #subscriptions = new Map<string, AbortController>();
  readonly #transport: Transport = {
    start: async () => {},
    close: async () => {},
    send: async (message, options) => this.#relay(message, options?.relatedRequestId),
  };
  #server: Server | undefined;

  /** `sendUnrelated` sends the notifications that belong to no request. */
  constructor(endpoint: Endpoint, presence: ClientPresence, sendUnrelated: (message: JSONRPCMessage) => void) {
    this.#endpoint = endpoint;
    this.#presence = presence;
    this.#sendUnrelated = sendUnrelated;
    this.#watches = new Watches(endpoint.content, (uri) => this.#notify('notifications/resources/updated', { uri }));
    // Despite its name, this serves any stateful transport, in the revision that the client opens with.
    const open = async (): Promise<Server> =>
      (this.#server = await endpoint.createServer({ presence, connection: this }));
    const serving = serveStdio(open, { transport: this.#transport });
    this.#scope.defer(() => {
      for (const uri of this.#subscriptions.keys()) this.unsubscribe(uri);
      for (const [id, { stop }] of this.#requests.entries()) {
        stop?.abort();
        this.#finish(id, errorResponse(id, INVALID_REQUEST, 'The connection was closed before the answer came.'));
      }
    });
    this.#scope.defer(() => serving.close());
    this.#scope.defer(endpoint.listen((event) => this.#hear(event)));
  }

  /** Whether a request waits for its answer. A subscription does not count, since it never ends by itself. */
  get isBusy(): boolean {
    return this.#requests.entries().some(([, { listening }]) => !listening);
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
      if (message.method === 'subscriptions/listen') return void this.#listen(message, responder);
      this.#requests.set(message.id, { responder });
      this.#transport.onmessage?.(message);
    } else if (isJSONRPCNotification(message)) {
      this.#transport.onmessage?.(message);
      if (message.method === 'notifications/cancelled') this.#cancel(message.params?.requestId);
      if (message.method === 'notifications/roots/list_changed') this.#questions.forgetRoots();
      responder.finish();
    } else if (isJsonObject(message) && ('result' in message || 'error' in message)) {
      this.#questions.takeAnswer(message);
      responder.finish();
    } else {
      responder.finish(
        errorResponse(isRequestId(id) ? id : undefined, INVALID_REQUEST, 'This is not a JSON-RPC message.'),
      );
    }
  }

  askerFor(id: RequestId): Ask {
    return (question, signal) => {
      const keepsRoots = this.#server?.getClientCapabilities()?.roots?.listChanged === true;
      return this.#questions.ask(question, signal, { send: (message) => this.#sendFor(id, message), keepsRoots });
    };
  }

  async subscribe(uri: string, context: RequestContext): Promise<void> {
    if (this.#subscriptions.has(uri)) return;
    const stop = new AbortController();
    this.#subscriptions.set(uri, stop);
    await this.#watches
      .add(uri, this.#endpoint.content.requests.callerFor(context), stop.signal)
      .catch((error: unknown) => {
        this.unsubscribe(uri);
        throw error;
      });
  }

  unsubscribe(uri: string): void {
    this.#subscriptions.get(uri)?.abort();
    this.#subscriptions.delete(uri);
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
    const stop = this.#controllers.take();
    this.#requests.set(call.id, { responder, stop });
    const answer = await this.#endpoint.answer(call, {
      revision,
      capabilities: call.statelessCapabilities ?? this.#server?.getClientCapabilities(),
      clientInfo: call.statelessClientInfo ?? this.#server?.getClientVersion(),
      presence: this.#presence,
      signal: stop.signal,
      logLevel: this.logLevel,
      notify: (notification) => this.#sendFor(call.id, { jsonrpc: '2.0', ...notification }),
      ask: this.askerFor(call.id),
    });
    this.#finish(call.id, stop.signal.aborted ? undefined : answer);
    this.#controllers.release(stop);
  }

  #cancel(id: unknown): void {
    if (!isRequestId(id)) return;
    const stop = this.#requests.get(id)?.stop;
    if (stop) stop.abort();
    else this.#finish(id, undefined);
  }

  #hear(event: EndpointEvent): void {
    if ('changed' in event) this.#notify(`notifications/${event.changed}/list_changed`);
    else if (isLevelWanted(event.log.level, this.logLevel)) this.#notify('notifications/message', event.log);
  }

  /** The SDK sends it on the subscriptions of a stateless client, and as it is to any other. */
  #notify(method: string, params?: Record<string, unknown>): void {
    this.#server?.notification({ method, ...(params && { params }) }).catch(() => {});
  }

  /** What outlasts its request, such as the end of a visit to a page, goes on the connection's own stream. */
  #sendFor(id: RequestId, message: JSONRPCMessage): void {
    const request = this.#requests.get(id);
    if (request) request.responder.send(message);
    else this.#sendUnrelated(message);
  }

  /** The client is told that it is subscribed only once the servers are. */
  async #listen(request: JSONRPCRequest, responder: Responder): Promise<void> {
    const listening = new AbortController();
    this.#requests.set(request.id, { responder, listening });
    await this.#watches.addAllOf(request, this.#endpoint.content.caller, listening.signal);
    if (!listening.signal.aborted) this.#transport.onmessage?.(request);
  }

  #relay(message: JSONRPCMessage, relatedId: RequestId | undefined): void {
    if (!('method' in message)) {
      if (message.id !== undefined) this.#finish(message.id, message);
    } else if (relatedId === undefined) this.#sendUnrelated(message);
    else this.#sendFor(relatedId, message);
  }

  #finish(id: RequestId, answer: JSONRPCMessage | undefined): void {
    const request = this.#requests.take(id);
    request?.listening?.abort();
    request?.responder.finish(answer);
  }
}
