import {
  deferred,
  type ErrorInfo,
  type Json,
  type JsonObject,
  PlugyardError,
  type RpcHandler,
  type RpcPeer,
  toErrorInfo,
} from '@plugyard/core';
import type { Masker } from '@plugyard/secrets-store';
import type { Backlog } from './backlog.js';

const MESSAGE = 'mercury/channel/message';
const CALL_PREFIX = 'mercury/call/';

/**
 * A channel plugin's peer, with secrets masked and no chat message lost. A channel also runs when one command calls
 * a tool of its with no daemon up. The service then counts what the plugin receives as delivered, so it is stored
 * for whoever listens next. The messages of a call cannot be stored, so they wait for a listener that is expected.
 */
export class BufferedPeer implements RpcPeer {
  readonly closed: Promise<ErrorInfo | undefined>;
  readonly #peer: RpcPeer;
  readonly #masker: Masker;
  readonly #backlog: Backlog;
  /** The newest status and activity, for a listener that comes later. */
  readonly #latest = new Map<string, JsonObject>();
  readonly #isListenerExpected: () => boolean;
  /** Settles when a handler is set, or the plugin has ended. */
  readonly #listening = deferred();
  #handler: RpcHandler | undefined;
  #isClosed = false;

  constructor(peer: RpcPeer, masker: Masker, backlog: Backlog, isListenerExpected: () => boolean) {
    this.#peer = peer;
    this.#masker = masker;
    this.#backlog = backlog;
    this.#isListenerExpected = isListenerExpected;
    this.closed = peer.closed.then((error) => {
      this.#isClosed = true;
      this.#listening.resolve();
      return error && this.#masker.json(error);
    });
    peer.listen((method, params) => this.#receive(method, params));
  }

  request(...args: Parameters<RpcPeer['request']>): Promise<Json> {
    return this.#peer.request(...args).catch((error: unknown) => {
      throw PlugyardError.from(this.#masker.json(toErrorInfo(error)));
    });
  }

  notify(method: string, params: JsonObject): void {
    this.#peer.notify(method, params);
  }

  listen(handler: RpcHandler): void {
    if (this.#isClosed) return;
    this.#handler = handler;
    this.#listening.resolve();
    for (const [method, params] of this.#latest) void handler(method, params);
    this.#backlog.drain((params) => handler(MESSAGE, params) !== undefined);
  }

  #receive(method: string, params: JsonObject): ReturnType<RpcHandler> {
    if (!this.#handler && !this.#isClosed && method.startsWith(CALL_PREFIX)) return this.#receiveEarly(method, params);
    // A chat message is not masked: it may be the owner's answer to a question for that secret.
    const shown = method === MESSAGE ? params : this.#masker.json(params);
    const answer = this.#isClosed ? undefined : this.#handler?.(method, shown);
    if (answer !== undefined) return answer;
    if (method === MESSAGE) this.#backlog.add(params);
    else if (method === 'mercury/channel/status' || method === 'mercury/channel/activity')
      this.#latest.set(method, shown);
    return undefined;
  }

  async #receiveEarly(method: string, params: JsonObject): Promise<Json | undefined> {
    if (!this.#isListenerExpected()) {
      throw new PlugyardError('DAEMON_UNAVAILABLE', 'Calls need a host that answers chats. Start the daemon.');
    }
    await this.#listening.promise;
    return this.#receive(method, params);
  }
}
