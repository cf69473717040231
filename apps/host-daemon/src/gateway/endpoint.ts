import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type Implementation,
  INTERNAL_ERROR,
  type JSONRPCMessage,
  SERVER_INFO_META_KEY,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { type Clock, isJsonObject, STATELESS_REVISION } from '@plugyard/core';
import type { Client } from '../access/client.js';
import { serveAssets } from './assets.js';
import type { GatewayOptions } from './gateway.js';
import type { PlainCall } from './plain-call.js';
import { errorResponse } from './protocol.js';
import { type Exchange, ToolCalls } from './tool-calls.js';
import { ToolView, type ViewOptions } from './tool-view.js';

/** What the specification says to assume of a client that has not named its revision. */
const ASSUMED_REVISION = '2025-03-26';

/** The MCP server that one token sees, whatever the transport. */
export class Endpoint {
  readonly view: ToolView;
  readonly calls: ToolCalls;
  readonly clock: Clock;
  readonly #options: Required<GatewayOptions>;
  readonly #client: Client;
  readonly #identity: Implementation;
  readonly #closers = new Set<() => unknown>();

  constructor(options: Required<GatewayOptions>, client: Client, viewOptions: ViewOptions) {
    this.#options = options;
    this.#client = client;
    this.#identity = { name: 'plugyard', version: options.version };
    this.clock = options.clock;
    this.view = new ToolView(options, client, viewOptions);
    this.calls = new ToolCalls(options, client, this.view);
  }

  /** The SDK's server, for one connection or one stateless request. */
  createServer(): Server {
    const server = new Server(this.#identity, { capabilities: { tools: { listChanged: true }, resources: {} } });
    server.setRequestHandler('tools/list', async () => ({ tools: await this.view.list() }));
    server.setRequestHandler('tools/call', ({ params }, context) => {
      const { _meta, inputResponses } = context.mcpReq;
      const request = { name: params.name, input: params.arguments, progressToken: _meta?.progressToken };
      const exchange = exchangeOf(server, context);
      const state = context.mcpReq.requestState<string>();
      return state === undefined
        ? this.calls.start(request, exchange)
        : this.calls.resume({ ...request, state, inputResponses }, exchange);
    });
    serveAssets(server, this.#options.host, this.#client);
    return server;
  }

  /** What the SDK's server would answer, without its cost. Never rejects. */
  async answer(call: PlainCall, exchange: Exchange): Promise<JSONRPCMessage> {
    try {
      const result = await this.calls.start(call, exchange);
      if (exchange.revision < STATELESS_REVISION) return { jsonrpc: '2.0', id: call.id, result };
      const _meta = { [SERVER_INFO_META_KEY]: this.#identity };
      return { jsonrpc: '2.0', id: call.id, result: { resultType: 'complete', ...result, _meta } };
    } catch (error) {
      this.#options.log.error({ err: error, tool: call.name }, 'The MCP gateway could not answer a call.');
      return errorResponse(call.id, INTERNAL_ERROR, "The gateway failed. The daemon's log says why.");
    }
  }

  /** Returns the function that takes `closer` back. */
  onClose(closer: () => unknown): () => void {
    this.#closers.add(closer);
    return () => this.#closers.delete(closer);
  }

  async close(): Promise<void> {
    this.calls.close();
    await Promise.allSettled([...this.#closers].map(async (closer) => closer()));
  }
}

function exchangeOf(server: Server, { mcpReq }: ServerContext): Exchange {
  const envelope = isJsonObject(mcpReq.envelope) ? mcpReq.envelope : {};
  return {
    revision: server.getNegotiatedProtocolVersion() ?? ASSUMED_REVISION,
    capabilities: envelope[CLIENT_CAPABILITIES_META_KEY],
    clientInfo: envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion(),
    signal: mcpReq.signal,
    notify: (notification) => void mcpReq.notify(notification).catch(() => {}),
  };
}
