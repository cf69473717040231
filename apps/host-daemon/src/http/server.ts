import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
  STATUS_CODES,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { hasSystemCode, messageOf, PlugyardError, toErrorInfo } from '@plugyard/core';
import { type Gateway, type GatewayClient, LargeRequests } from '@plugyard/mcp-gateway';
import { answerRedirect, REDIRECT_PATH } from '@plugyard/oauth/redirect';
import type { Pool } from '@plugyard/remote-workers';
import { agentCaller, type Client } from '../access/client.js';
import type { Gate } from '../access/gate.js';
import { proofOf } from '../client/find-daemon.js';
import { sendError, sendJson, statusOf } from './errors.js';

export interface ServerOptions {
  gate: Gate;
  mcp: Gateway;
  /** Loads the fastify app on first use, so that a daemon that only serves MCP starts sooner and uses less memory. */
  app: () => Promise<RequestListener>;
  pool: Pool | undefined;
  /** Takes an OAuth redirect. Its `state` authenticates it, so it needs no token. */
  finishSignIn: (redirect: string) => Promise<{ id: string }>;
  version: string;
  /** The token in `daemon.json`. /health proves that this daemon knows it. */
  runToken: string;
  /** Fires when the daemon begins to stop. */
  stopping: AbortSignal;
}

/** Checks the origin of every request. /mcp is the hot path and goes straight to the gateway; the app gets the rest. */
export function createDaemonServer({
  gate,
  mcp,
  app,
  pool,
  finishSignIn,
  version,
  runToken,
  stopping,
}: ServerOptions): Server {
  async function health(query: string, response: ServerResponse): Promise<void> {
    const challenge = new URLSearchParams(query).get('challenge');
    sendJson(response, 200, { ok: true, version, ...(challenge && { proof: await proofOf(runToken, challenge) }) });
  }

  function route(request: IncomingMessage, response: ServerResponse): Promise<void> | void {
    if (stopping.aborted) throw new PlugyardError('DAEMON_UNAVAILABLE', 'The daemon is stopping.');
    gate.checkOrigin(request);
    const [path, query = ''] = (request.url ?? '').split('?', 2);
    if (path === '/mcp') return mcp.handle(request, response, gatewayClient(gate.identify(request)));
    if (path === REDIRECT_PATH) return answerRedirect(response, finishSignIn(request.url ?? ''));
    if (path === '/health') return health(query, response);
    return app().then((handle) => handle(request, response));
  }

  const largeRequests = new LargeRequests();
  // An upload may take hours, so only the headers have a deadline.
  const server = createServer(
    { requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: 65_000 },
    (request, response) => {
      const refuse = (error: unknown): void => {
        if (response.headersSent) response.destroy();
        else sendError(response, toErrorInfo(error));
      };
      try {
        // An upload streams, and may take hours.
        const turn = request.url?.startsWith('/api/assets?') ? undefined : largeRequests.turnOf(request, response);
        (turn ? turn.then(() => route(request, response)) : route(request, response))?.catch(refuse);
      } catch (error) {
        refuse(error);
      }
    },
  );

  server.on('upgrade', (request, socket, head) => {
    if (/^h2c?$/i.test(request.headers.upgrade ?? '')) return declineUpgrade(server, request, head);
    socket.on('error', () => socket.destroy());
    try {
      gate.checkOrigin(request);
      if (request.url?.startsWith('/worker/')) {
        const worker = gate.identifyWorker(request);
        if (pool) return pool.accept(request, socket, head, worker);
        throw new PlugyardError('NOT_FOUND', 'The daemon has no queue.', { hint: 'Start it with --queue URL.' });
      }
      const client = gate.identify(request);
      if (request.url?.split('?')[0] !== '/mcp' || request.headers.upgrade !== 'mcp-stdio') {
        throw new PlugyardError('INPUT_INVALID', 'The only upgrade is to mcp-stdio, on /mcp.', {
          hint: 'Send the request as plain HTTP/1.1.',
        });
      }
      socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: mcp-stdio\r\n\r\n');
      socket.unshift(head);
      mcp.serveStream(socket, gatewayClient(client), request.url);
    } catch (thrown) {
      const error = toErrorInfo(thrown);
      const status = statusOf(error);
      socket.end(
        `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nContent-Type: application/json\r\nConnection: close\r\n\r\n${JSON.stringify({ ok: false, error })}`,
      );
    }
  });
  return server;
}

/** Java's client offers HTTP/2 with every request. Node has given up the socket by now, so the request is fed to it again. */
function declineUpgrade(server: Server, { method, url, headersDistinct, socket }: IncomingMessage, rest: Buffer): void {
  const { upgrade: _upgrade, connection: _connection, ...headers } = headersDistinct;
  const lines = Object.entries(headers).flatMap(([name, values = []]) => values.map((value) => `${name}: ${value}`));
  const head = Buffer.from([`${method} ${url} HTTP/1.1`, ...lines, '\r\n'].join('\r\n'), 'latin1');
  socket.unshift(Buffer.concat([head, rest]));
  server.emit('connection', socket);
}

function gatewayClient(client: Client): GatewayClient {
  return { id: client.id, caller: agentCaller(client), isOwner: client.isOwner, showsForms: client.showsForms };
}

/** Resolves with the address at which this machine reaches the server. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    const why = hasSystemCode(cause, 'EADDRINUSE') ? 'another program is using that port' : messageOf(cause);
    throw new PlugyardError('DAEMON_UNAVAILABLE', `The daemon cannot listen on ${host}, port ${port}: ${why}.`, {
      hint: 'Choose another with --port, or any free one with --port 0.',
      cause,
    });
  }
  const bound = server.address() as AddressInfo;
  const address = ['0.0.0.0', '::'].includes(bound.address) ? '127.0.0.1' : bound.address;
  return `http://${address.includes(':') ? `[${address}]` : address}:${bound.port}`;
}
