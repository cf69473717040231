import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { type Clock, systemClock } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import type { Logger } from 'pino';
import type { Client } from '../access/client.js';
import type { ApprovalQueue } from '../approval-queue.js';
import type { Endpoints } from './endpoints.js';

export interface GatewayOptions {
  host: Host;
  approvals: ApprovalQueue;
  version: string;
  log: Logger;
  clock?: Clock;
}

/** Serves the host's tools and assets over MCP, to clients that the caller has already authenticated. */
export interface Gateway {
  /** Answers one Streamable HTTP request, whose body is still unread. */
  handle(req: IncomingMessage, res: ServerResponse, client: Client): void;
  /** Speaks MCP's stdio framing on `stream` until it ends. The query of `url` counts as it does over HTTP. */
  serveStream(stream: Duplex, client: Client, url?: string): void;
  /** Ends a client's sessions and streams, and cancels its calls. */
  disconnect(clientId: string): void;
  /** Does the same for all clients. */
  close(): Promise<void>;
}

/** The MCP SDK costs 30 MB and 100 ms, so it loads when the first client comes. */
export function createGateway({ clock = systemClock, ...options }: GatewayOptions): Gateway {
  let loading: Promise<Endpoints> | undefined;
  let isClosed = false;

  function admit(peer: { destroy(): void }, serve: (endpoints: Endpoints) => unknown): void {
    if (isClosed) return peer.destroy();
    loading ??= import('./endpoints.js').then(({ Endpoints }) => new Endpoints({ ...options, clock }));
    loading.then(serve).catch((error: unknown) => {
      options.log.error({ err: error }, 'The MCP gateway could not serve a client.');
      peer.destroy();
    });
  }

  return {
    handle: (req, res, client) => admit(res, (endpoints) => endpoints.handle(req, res, client)),
    serveStream(stream, client, url = '') {
      stream.on('error', () => stream.destroy());
      admit(stream, (endpoints) => endpoints.serveStream(stream, client, url));
    },
    disconnect: (clientId) => void loading?.then((endpoints) => endpoints.disconnect(clientId)),
    async close() {
      isClosed = true;
      await (await loading)?.close();
    },
  };
}
