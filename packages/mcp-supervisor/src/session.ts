import type { Json, OfferedTool, PlugyardError, RpcPeer, RunObserver, RuntimeCall } from '@plugyard/core';
import type { Exchange } from './exchange.js';
import { parameterHeaders } from './parameter-headers.js';
import { listTools } from './tool-list.js';
import type { Wait } from './wait.js';

/** A server that is ready for use. Its methods fail with a `PlugyardError`. */
export interface Connection {
  listTools(wait: Wait): Promise<OfferedTool[]>;
  /** Resolves with the result as the server sent it. */
  callTool(call: RuntimeCall, wait: Wait): Promise<Json>;
  close(): Promise<void>;
  /** Says why it can no longer be used. Absent if only `close` ends it. */
  readonly ended?: Promise<PlugyardError>;
  readonly peer?: RpcPeer;
}

/** One wire, after its handshake. */
export class Session implements Connection {
  readonly ended: Promise<PlugyardError>;
  readonly peer: RpcPeer | undefined;
  readonly #exchange: Exchange;
  readonly #observer: RunObserver;
  readonly #keepSubscribed: (() => Promise<void>) | undefined;
  #lastListed: OfferedTool[] = [];

  constructor(
    exchange: Exchange,
    observer: RunObserver,
    keepSubscribed: (() => Promise<void>) | undefined,
    peer: RpcPeer | undefined,
  ) {
    this.ended = exchange.ended;
    this.peer = peer;
    this.#exchange = exchange;
    this.#observer = observer;
    this.#keepSubscribed = keepSubscribed;
  }

  async listTools(wait: Wait): Promise<OfferedTool[]> {
    this.#lastListed = await listTools(this.#exchange, this.#observer, wait);
    return this.#lastListed;
  }

  async callTool(call: RuntimeCall, wait: Wait): Promise<Json> {
    const { tool: name, input, onProgress } = call;
    const { wire, envelope } = this.#exchange;
    const headers = wire.isHttp && envelope ? await this.#headersFor(call, wait) : undefined;
    const result = await this.#exchange.request(
      'tools/call',
      { name, arguments: input },
      { wait, onProgress, headers },
    );
    void this.#keepSubscribed?.();
    return result;
  }

  close(): Promise<void> {
    return this.#exchange.close();
  }

  /** Resolves when the requests that are open now have been settled. */
  drained(): Promise<void> {
    return this.#exchange.drained();
  }

  async #headersFor({ tool, input }: RuntimeCall, wait: Wait): Promise<Record<string, string>> {
    const isCalled = ({ name }: OfferedTool): boolean => name === tool;
    const listed = this.#lastListed.find(isCalled) ?? (await this.listTools(wait)).find(isCalled);
    return Object.fromEntries(parameterHeaders(listed?.inputSchema, input));
  }
}
