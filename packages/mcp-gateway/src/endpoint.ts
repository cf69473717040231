import {
  INTERNAL_ERROR,
  type JSONRPCMessage,
  ProtocolError,
  SERVER_INFO_META_KEY,
  Server,
  type ServerCapabilities,
} from '@modelcontextprotocol/server';
import {
  type Caller,
  type Clock,
  type JsonObject,
  serializeTool,
  sharedTool,
  STATELESS_REVISION,
  type Tools,
} from '@plugyard/core';
import { ContentView } from './content/content-view.js';
import { type ContentDeps, servePrompts, serveResources } from './content/serve-content.js';
import { errorResponse, invalidCursor } from './json-rpc.js';
import { Names } from './names.js';
import type { GatewayClient, GatewayHost, ResolvedOptions } from './options.js';
import type { RequestContext } from './requests/request.js';
import { Requests } from './requests/requests.js';
import { contextOf, type Peer, requestOf } from './requests/sdk-request.js';
import type { ListName } from './snapshot.js';
import type { PlainCall } from './tools/plain-call.js';
import { ToolCalls } from './tools/tool-calls.js';
import { type ToolChecks, ToolView } from './tools/tool-view.js';
import type { ViewOptions } from './view-options.js';
import { Unread } from './unread.js';

/** What an endpoint tells its connections of its own accord. */
export type EndpointEvent = { changed: ListName } | { log: JsonObject };

/** The MCP server that one client sees, whatever the transport. */
export class Endpoint {
  readonly clock: Clock;
  readonly content: ContentDeps;
  readonly unread = new Unread();
  readonly #options: ResolvedOptions;
  readonly #toolView: ToolView;
  readonly #calls: ToolCalls;
  readonly #listeners = new Set<(event: EndpointEvent) => void>();
  readonly #closers = new Set<() => unknown>();
  #openCalls = 0;

  constructor(options: ResolvedOptions, client: GatewayClient, view: ViewOptions, checks: ToolChecks) {
    const { host, log, clock, wrapApprover, withRemedy } = options;
    const caller = callerOf(client, view);
    const names = new Names(view);
    const { tools, listTools } = view.searches
      ? inSearchMode(options)
      : { tools: host.tools, listTools: options.listTools };
    const requests = new Requests(client, caller, clock);
    const shared = { caller, names, log, onChange: (changed: ListName) => this.#emit({ changed }) };
    this.#options = options;
    this.clock = clock;
    this.#toolView = new ToolView({ ...shared, ...checks, listTools });
    this.#calls = new ToolCalls({ tools, client, names, view: this.#toolView, requests, wrapApprover, withRemedy });
    const contentView = new ContentView({ ...shared, content: host.content });
    this.content = { host, caller, names, contentView, requests, withRemedy };
  }

  get hasOpenCalls(): boolean {
    return this.#openCalls > 0;
  }

  /** The SDK's server, for one connection or one stateless request. */
  async createServer(peer: Peer): Promise<Server> {
    const { host, serverInfo } = this.#options;
    const capabilities = capabilitiesOf(host);
    const server = new Server(serverInfo, {
      capabilities,
      instructions: await this.content.contentView.instructions(),
    });
    server.setRequestHandler('tools/list', async ({ params }) => {
      if (params?.cursor !== undefined) throw invalidCursor();
      return { tools: await this.#toolView.list() };
    });
    server.setRequestHandler('tools/call', ({ params }, sdkContext) =>
      this.#calls.call(requestOf(params.name, params.arguments, sdkContext), contextOf(server, sdkContext, peer)),
    );
    servePrompts(server, peer, this.content);
    if (capabilities.resources) serveResources(server, peer, this.content);
    const { connection } = peer;
    if (connection && capabilities.logging) {
      server.setRequestHandler('logging/setLevel', ({ params }) => {
        connection.logLevel = params.level;
        return {};
      });
    }
    return server;
  }

  /** The fast path: the response that the SDK's server would give, without its validation. Never rejects. */
  async answer(call: PlainCall, context: RequestContext): Promise<JSONRPCMessage> {
    this.#openCalls++;
    try {
      const result = await this.#calls.call(call, context);
      if (context.revision < STATELESS_REVISION) return { jsonrpc: '2.0', id: call.id, result };
      const _meta = { ...result._meta, [SERVER_INFO_META_KEY]: this.#options.serverInfo };
      return { jsonrpc: '2.0', id: call.id, result: { resultType: 'complete', ...result, _meta } };
    } catch (error) {
      if (error instanceof ProtocolError) return errorResponse(call.id, error.code, error.message, error.data);
      this.#options.log.error({ err: error, tool: call.name }, 'The MCP gateway could not answer a call.');
      return errorResponse(call.id, INTERNAL_ERROR, "The gateway failed. The server's log says why.");
    } finally {
      this.#openCalls--;
    }
  }

  /** Reads the lists again, and tells the listeners of those that have changed. */
  refresh(): void {
    this.#toolView.refresh();
    this.content.contentView.refresh();
  }

  /** Passes on a message that a server has logged outside any call, if this client may use that server. */
  relayLog(instance: string, message: JsonObject): void {
    const { caller, names } = this.content;
    if (!(caller.instances?.includes(instance) ?? true)) return;
    const logger = [instance, message.logger].filter((part) => typeof part === 'string').join('/');
    this.#emit({ log: names.only === undefined ? { ...message, logger } : message });
  }

  /** Returns the function that stops listening. */
  listen(listener: (event: EndpointEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Runs `closer` when the endpoint closes. Returns the function that unregisters it. */
  onClose(closer: () => unknown): () => void {
    this.#closers.add(closer);
    return () => this.#closers.delete(closer);
  }

  async close(): Promise<void> {
    this.content.requests.close();
    await Promise.allSettled([...this.#closers].map(async (closer) => closer()));
  }

  #emit(event: EndpointEvent): void {
    for (const listener of this.#listeners) listener(event);
  }
}

function inSearchMode({
  host,
  listTools,
}: ResolvedOptions): { tools: Pick<Tools, 'call'> } & Pick<ResolvedOptions, 'listTools'> {
  const searching = import('@plugyard/tool-search').then(({ withToolSearch }) =>
    withToolSearch({
      list: async (caller) => (await listTools(caller)).map(sharedTool),
      call: (...args) => host.tools.call(...args),
    }),
  );
  return {
    tools: { call: async (...args) => (await searching).call(...args) },
    listTools: async (caller) => (await (await searching).list(caller)).map(serializeTool),
  };
}

/** The query narrows what the client's own rights allow, and never widens it. */
function callerOf(client: GatewayClient, { plugins }: ViewOptions): Caller {
  const caller: Caller = { role: 'agent', id: client.id, name: client.id, ...client.caller };
  if (plugins.length === 0) return caller;
  return { ...caller, instances: plugins.filter((id) => caller.instances?.includes(id) ?? true) };
}

function capabilitiesOf({ assets, content, watchResource }: GatewayHost): ServerCapabilities {
  return {
    tools: { listChanged: true },
    ...(assets && { resources: {} }),
    ...(content && {
      resources: { listChanged: true, subscribe: watchResource !== undefined },
      prompts: { listChanged: true },
      completions: {},
      logging: {},
    }),
  };
}
