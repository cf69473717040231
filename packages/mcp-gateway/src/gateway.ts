import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { serializeTool, systemClock } from '@plugyard/core';
import type { Endpoints } from './endpoints.js';
import type { GatewayClient, GatewayOptions, ResolvedOptions } from './options.js';

/** Serves the host's tools and assets over MCP, to clients that you have already authenticated. */
export interface Gateway {
  /** Answers one Streamable HTTP request, whose body is still unread. */
  handle(req: IncomingMessage, res: ServerResponse, client: GatewayClient): void;
  /** Speaks MCP's stdio framing on `stream` until it ends. The query of `url` has the same options as over HTTP. */
  serveStream(stream: Duplex, client: GatewayClient, url?: string): void;
  /** Ends a client's sessions and streams, and cancels its calls. */
  disconnect(clientId: string): void;
  /** Does the same for all clients. */
  close(): Promise<void>;
}

/** The MCP SDK costs 30 MB and 100 ms, so it is loaded when the first client connects. */
export function createGateway(given: GatewayOptions): Gateway {
  const options = withDefaults(given);
  let loading: Promise<Endpoints> | undefined;
  let isClosed = false;

  function whenLoaded(peer: { destroy(): void }, serve: (endpoints: Endpoints) => unknown): void {
    if (isClosed) return peer.destroy();
    loading ??= import('./endpoints.js').then(({ Endpoints }) => new Endpoints(options));
    loading.then(serve).catch((error: unknown) => {
      options.log.error({ err: error }, 'The MCP gateway could not serve a client.');
      peer.destroy();
    });
  }

  return {
    handle: (req, res, client) => whenLoaded(res, (endpoints) => endpoints.handle(req, res, client)),
    serveStream(stream, client, url = '') {
      stream.on('error', () => stream.destroy());
      whenLoaded(stream, (endpoints) => endpoints.serveStream(stream, client, url));
    },
    disconnect: (clientId) => void loading?.then((endpoints) => endpoints.disconnect(clientId)),
    async close() {
      isClosed = true;
      await (await loading)?.close();
    },
  };
}

function withDefaults({
  host,
  listTools = async (caller) => (await host.tools.list(caller)).map(serializeTool),
  wrapApprover = (approver) => approver,
  describeRemedy,
  log = { warn() {}, error() {} },
  clock = systemClock,
  ...options
}: GatewayOptions): ResolvedOptions {
  const withRemedy: ResolvedOptions['withRemedy'] = (message, remedy) =>
    [message, remedy && describeRemedy?.(remedy)].filter(Boolean).join(' ');
  return { ...options, host, listTools, wrapApprover, withRemedy, log, clock };
}
