import { createServer, type IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { formatHost } from '@plugyard/sandboxed-fetch';
// It is CommonJS, so once bundled it has only a default export.
import undici from 'undici';
import type { Doubts } from './doubts.js';
import { requestRewriter } from './requests.js';
import { ResponseRelay } from './responses.js';
import type { Scrubber } from './scrubber.js';
import type { Site } from './site.js';

export interface Route {
  site: Site;
  scrubber: Scrubber;
  doubts: Doubts;
  /** A checked connection to the real server, which is used first. */
  outside: Socket;
  /** Opens another, once the server has closed that. */
  reconnect: (signal: AbortSignal) => Promise<Socket>;
  onRequest?: () => void;
}

const MAX_HEADER_BYTES = 64 * 1024;
const MAX_PIPELINED_REQUESTS = 32;
/** How long an idle connection to a server is kept, unless that server names a time. */
const KEEP_ALIVE_MS = 60_000;

/** Reads HTTP/1.1 from the plugin's connection, and repeats each request on one to the real server, until it closes. */
export function forwardRequests(inside: Duplex, route: Route): void {
  const { site, scrubber, doubts } = route;
  const rewrite = requestRewriter(site);
  const client = clientFor(route, inside);
  let waiting = 0;

  function forward(request: IncomingMessage, response: ServerResponse, upgrade?: string): void {
    route.onRequest?.();
    if (++waiting > MAX_PIPELINED_REQUESTS) return void inside.destroy();
    response.once('finish', () => {
      waiting--;
      // The server has answered early, and reads no more of the upload.
      if (hasBody(request) && !request.complete) inside.end();
    });
    const { path, headers, sent } = rewrite(request);
    const body = hasBody(request) ? request : null;
    client.dispatch(
      { method: request.method ?? 'GET', path, headers, body, upgrade, idempotent: false },
      new ResponseRelay(response, scrubber, (status) => doubts.answered(site, status, sent)),
    );
  }

  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES, keepAliveTimeout: 0 }, forward);
  server.on('upgrade', (request, socket: Socket, head) => {
    if (waiting > 0) return void inside.destroy();
    socket.unshift(head);
    const response = new ServerResponse(request).once('finish', () => socket.end());
    response.shouldKeepAlive = false;
    response.assignSocket(socket.on('drain', () => response.emit('drain')));
    // No other protocol, such as h2c, could be searched for keys. Its client carries on in HTTP/1.1.
    if (hasBody(request)) response.writeHead(501).end('Plugyard cannot pass on an upgrade that has a body.');
    else forward(request, response, request.headers.upgrade?.toLowerCase() === 'websocket' ? 'websocket' : undefined);
  });
  server.emit('connection', inside);
  inside.resume();
}

function clientFor({ site, outside, reconnect }: Route, inside: Duplex): InstanceType<typeof undici.Client> {
  const closed = new AbortController();
  let unused: Socket | undefined = outside;
  // `connect` does the TLS, so the scheme decides nothing.
  const client = new undici.Client(`https://${formatHost(site)}`, {
    headersTimeout: 0,
    bodyTimeout: 0,
    keepAliveTimeout: KEEP_ALIVE_MS,
    maxHeaderSize: MAX_HEADER_BYTES,
    connect(_target, callback) {
      const opening = unused?.readyState === 'open' ? Promise.resolve(unused) : reconnect(closed.signal);
      unused = undefined;
      opening.then(
        (socket) => callback(null, socket),
        (error: Error) => callback(error, null),
      );
    },
  });
  inside.once('close', () => {
    closed.abort();
    outside.destroy();
    void client.destroy();
  });
  return client;
}

function hasBody({ headers }: IncomingMessage): boolean {
  return headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;
}
