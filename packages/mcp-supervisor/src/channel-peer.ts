import { type Notification, ProtocolError } from '@modelcontextprotocol/client';
import {
  type ErrorInfo,
  type Json,
  type JsonObject,
  messageOf,
  PlugyardError,
  type RpcHandler,
  type RpcPeer,
  type RunObserver,
  withoutExactNumbers,
} from '@plugyard/core';
import type { McpClient } from './mcp-client.js';
import { Wait } from './wait.js';

const PREFIX = 'mercury/';
/** What Mercury answers both a failure and an unknown method with. */
const SERVER_ERROR = -32000;
const MAX_EARLY_MESSAGES = 10_000;

/** The `mercury/*` messages of a channel plugin. It carries no others, so it is no way to a tool. */
export class ChannelPeer implements RpcPeer {
  readonly closed: Promise<ErrorInfo | undefined>;
  readonly #client: McpClient;
  readonly #observer: RunObserver;
  readonly #early: ((handler: RpcHandler) => void)[] = [];
  #handler: RpcHandler | undefined;

  constructor(client: McpClient, observer: RunObserver) {
    this.#client = client;
    this.#observer = observer;
    this.closed = client.link.ended.then((error) => (error.code === 'PLUGIN_CRASHED' ? error.toJSON() : undefined));
  }

  async request(
    method: string,
    params: JsonObject,
    { timeoutMs, signal }: { timeoutMs: number; signal?: AbortSignal },
  ): Promise<Json> {
    const wait = new Wait(method, timeoutMs, signal);
    return withoutExactNumbers(await this.#client.request(checked(method), params, wait));
  }

  notify(method: string, params: JsonObject): void {
    // A plugin that has gone is reported through `closed`.
    this.#client.sdk.notification({ method: checked(method), params }).catch(() => {});
  }

  listen(handler: RpcHandler): void {
    this.#handler = handler;
    for (const deliver of this.#early.splice(0)) deliver(handler);
  }

  carries({ method }: Notification): boolean {
    return method.startsWith(PREFIX);
  }

  async answer(request: Notification): Promise<JsonObject> {
    const result = await this.#handle(request).catch((error: unknown) => {
      throw new ProtocolError(SERVER_ERROR, messageOf(error));
    });
    if (result === undefined) throw new ProtocolError(SERVER_ERROR, `This host does not serve ${request.method}.`);
    return result as JsonObject;
  }

  hear(notification: Notification): void {
    this.#handle(notification).catch((error: unknown) =>
      this.#observer.log('warn', `${notification.method} was not handled: ${messageOf(error)}`),
    );
  }

  #handle({ method, params = {} }: Notification): Promise<Json | undefined> {
    const run = async (handler: RpcHandler): Promise<Json | undefined> =>
      handler(method, withoutExactNumbers(params as JsonObject));
    if (this.#handler) return run(this.#handler);
    return new Promise((resolve) => {
      if (this.#early.length < MAX_EARLY_MESSAGES) this.#early.push((handler) => resolve(run(handler)));
    });
  }
}

function checked(method: string): string {
  if (method.startsWith(PREFIX)) return method;
  throw new PlugyardError('NOT_ALLOWED', `A channel's peer carries only ${PREFIX}* messages, and not ${method}.`);
}
