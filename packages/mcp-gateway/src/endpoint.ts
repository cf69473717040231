import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  INTERNAL_ERROR,
  type JSONRPCMessage,
  SERVER_INFO_META_KEY,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { type Caller, type ClientPresence, type Clock, isJsonObject, STATELESS_REVISION } from '@plugyard/core';
import { withToolSearch } from '@plugyard/tool-search';
import { errorResponse } from './json-rpc.js';
import type { GatewayClient, ResolvedOptions } from './options.js';
import { serveAssets } from './resources/assets.js';
import type { PlainCall } from './tools/plain-call.js';
import type { RequestContext } from './tools/request.js';
import { ToolCalls } from './tools/tool-calls.js';
import { ToolView, type ViewOptions } from './tools/tool-view.js';

/** What the specification says to assume of a client that has not named its revision. */
const ASSUMED_REVISION = '2025-03-26';

/** The MCP server that one client sees, whatever the transport. */
export class Endpoint {
  readonly view: ToolView;
  readonly calls: ToolCalls;
  readonly clock: Clock;
  readonly #options: ResolvedOptions;
  readonly #closers = new Set<() => unknown>();

  constructor(options: ResolvedOptions, client: GatewayClient, viewOptions: ViewOptions) {
    const { host, log, clock, wrapApprover, withRemedy } = options;
    this.#options = options;
    this.clock = clock;
    const caller: Caller = { role: 'agent', id: client.id, name: client.id, ...client.caller };
    const tools = viewOptions.searches ? withToolSearch(host.tools) : host.tools;
    this.view = new ToolView({ tools, log }, caller, viewOptions);
    this.calls = new ToolCalls({ tools, clock, wrapApprover, withRemedy }, client, this.view);
  }

  /** The SDK's server, for one connection or one stateless request. */
  createServer(presence: ClientPresence): Server {
    const { host, serverInfo, withRemedy } = this.#options;
    const capabilities = { tools: { listChanged: true }, ...(host.assets && { resources: {} }) };
    const server = new Server(serverInfo, { capabilities });
    server.setRequestHandler('tools/list', async () => ({ tools: await this.view.list() }));
    server.setRequestHandler('tools/call', ({ params }, sdkContext) => {
      const { _meta, inputResponses } = sdkContext.mcpReq;
      const request = { name: params.name, input: params.arguments, progressToken: _meta?.progressToken };
      const context = contextOf(server, sdkContext, presence);
      const state = sdkContext.mcpReq.requestState<string>();
      return state === undefined
        ? this.calls.start(request, context)
        : this.calls.resume({ ...request, state, inputResponses }, context);
    });
    if (host.assets) serveAssets(server, host.assets, this.view.caller, withRemedy);
    return server;
  }

  /** The fast path: the response that the SDK's server would give, without its validation. Never rejects. */
  async answer(call: PlainCall, context: RequestContext): Promise<JSONRPCMessage> {
    try {
      const result = await this.calls.start(call, context);
      if (context.revision < STATELESS_REVISION) return { jsonrpc: '2.0', id: call.id, result };
      const _meta = { [SERVER_INFO_META_KEY]: this.#options.serverInfo };
      return { jsonrpc: '2.0', id: call.id, result: { resultType: 'complete', ...result, _meta } };
    } catch (error) {
      this.#options.log.error({ err: error, tool: call.name }, 'The MCP gateway could not answer a call.');
      return errorResponse(call.id, INTERNAL_ERROR, "The gateway failed. The server's log says why.");
    }
  }

  /** Runs `closer` when the endpoint closes. Returns the function that unregisters it. */
  onClose(closer: () => unknown): () => void {
    this.#closers.add(closer);
    return () => this.#closers.delete(closer);
  }

  async close(): Promise<void> {
    this.calls.close();
    await Promise.allSettled([...this.#closers].map(async (closer) => closer()));
  }
}

function contextOf(server: Server, { mcpReq }: ServerContext, presence: ClientPresence): RequestContext {
  const envelope = isJsonObject(mcpReq.envelope) ? mcpReq.envelope : {};
  return {
    revision: server.getNegotiatedProtocolVersion() ?? ASSUMED_REVISION,
    capabilities: envelope[CLIENT_CAPABILITIES_META_KEY],
    clientInfo: envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion(),
    presence,
    signal: mcpReq.signal,
    notify: (notification) => void mcpReq.notify(notification).catch(() => {}),
  };
}
