import {
  type ErrorInfo,
  isJsonNumber,
  isJsonObject,
  type Json,
  type JsonObject,
  messageOf,
  PlugyardError,
  type RpcHandler,
  type RpcPeer,
  type RunObserver,
  withoutExactNumbers,
} from '@plugyard/core';
import type { Exchange } from './exchange.js';
import { Wait } from './wait.js';

export const CHANNEL_CAPABILITIES = { experimental: { 'mercury/channel': { version: 1 } } };

const PREFIX = 'mercury/';
/** What Mercury answers both a failure and an unknown method with. */
const SERVER_ERROR = -32000;
const MAX_EARLY_MESSAGES = 10_000;

/** The `mercury/*` messages on a channel plugin's exchange. It carries no others, so it is no way to a tool. */
export class ChannelPeer implements RpcPeer {
  readonly closed: Promise<ErrorInfo | undefined>;
  readonly #exchange: Exchange;
  readonly #observer: RunObserver;
  readonly #early: JsonObject[] = [];
  #handler: RpcHandler | undefined;

  constructor(exchange: Exchange, observer: RunObserver) {
    this.#exchange = exchange;
    this.#observer = observer;
    this.closed = exchange.ended.then((error) => (error.code === 'PLUGIN_CRASHED' ? error.toJSON() : undefined));
    exchange.divert(PREFIX, (message) => this.#receive(message));
  }

  async request(
    method: string,
    params: JsonObject,
    { timeoutMs, signal }: { timeoutMs: number; signal?: AbortSignal },
  ): Promise<Json> {
    const wait = new Wait(method, timeoutMs, signal);
    return withoutExactNumbers(await this.#exchange.request(checked(method), params, { wait }));
  }

  notify(method: string, params: JsonObject): void {
    this.#send({ method: checked(method), params });
  }

  listen(handler: RpcHandler): void {
    this.#handler = handler;
    for (const message of this.#early.splice(0)) this.#receive(message);
  }

  #receive(message: JsonObject): void {
    if (this.#handler) void this.#handle(this.#handler, message);
    else if (this.#early.length < MAX_EARLY_MESSAGES) this.#early.push(message);
  }

  async #handle(handler: RpcHandler, { id, method, params }: JsonObject): Promise<void> {
    const name = method as string;
    const isRequest = typeof id === 'string' || isJsonNumber(id);
    const refuse = (message: string): void => this.#send({ id, error: { code: SERVER_ERROR, message } });
    try {
      const result = await handler(name, isJsonObject(params) ? withoutExactNumbers(params) : {});
      if (!isRequest) return;
      if (result === undefined) refuse(`This host does not serve ${name}.`);
      else this.#send({ id, result });
    } catch (error) {
      if (isRequest) refuse(messageOf(error));
      else this.#observer.log('warn', `${name} was not handled: ${messageOf(error)}`);
    }
  }

  #send(message: object): void {
    // A plugin that has gone is reported through `closed`.
    this.#exchange.wire.send({ jsonrpc: '2.0', ...message }).catch(() => {});
  }
}

function checked(method: string): string {
  if (method.startsWith(PREFIX)) return method;
  throw new PlugyardError('NOT_ALLOWED', `A channel's peer carries only ${PREFIX}* messages, and not ${method}.`);
}
