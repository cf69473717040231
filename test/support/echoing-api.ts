import { once } from 'node:events';
import { createServer as createPlainServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { selfSigned } from './certificate.ts';

const ENCODERS = { gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync, zstd: String };

/**
 * An API that repeats each request in its answer, over TLS and without. Under `network`, every name leads to it, and
 * under `env` its certificate is trusted. `seen` has what it really got.
 */
export async function startEchoingApi() {
  const { key, cert, certFile } = selfSigned('api.acme.example', 'other.example', 'localhost');
  const seen: { url: string; headers: IncomingMessage['headers']; login: string; bytes: number; port?: number }[] = [];
  let finishStream = () => {};

  function record({ url = '', headers, socket }: IncomingMessage, bytes = 0) {
    const login = headers.authorization?.startsWith('Basic ') ? atob(headers.authorization.slice(6)) : '';
    seen.push({ url, headers, login, bytes, port: socket.remotePort });
    return JSON.stringify({ url, headers, login });
  }

  async function answer(request: IncomingMessage, response: ServerResponse) {
    if (request.url === '/early') return void response.writeHead(413).end('too large');
    let bytes = 0;
    for await (const chunk of request) bytes += chunk.length;
    const echo = record(request, bytes);
    const [, route = '', detail = ''] = request.url!.split(/[/?]/);
    response.setHeader('X-Echo', request.headers.authorization ?? '');
    if (route === 'status') response.statusCode = Number(detail);
    if (route === 'close') response.setHeader('connection', 'close');
    if (route === 'redirect') response.writeHead(302, { location: `https://other.example/?${detail}` });
    if (route === 'large') return void response.end(Buffer.alloc(8e6, echo));
    if (route === 'encoded') {
      response.setHeader('content-encoding', detail);
      return void response.end(ENCODERS[detail as 'gzip'](echo));
    }
    if (route === 'finish') finishStream();
    if (route === 'stream') {
      // The rest comes only once the client has acted on the first event, and in pieces that split the key.
      response.write('data: first\n\n');
      await new Promise<void>((resolve) => (finishStream = resolve));
      for (const piece of echo.match(/.{1,19}/g)!) await sleep(2, response.write(piece));
      return void response.end();
    }
    response.end(echo);
  }

  const handle = (request: IncomingMessage, response: ServerResponse) => void answer(request, response).catch(() => {});
  const servers = [createServer({ key, cert }, handle), createPlainServer(handle)];
  const verifyClient = ({ req }: { req: IncomingMessage }) => req.url !== '/refused';
  new WebSocketServer({ server: servers[0], perMessageDeflate: true, verifyClient }).on(
    'connection',
    (socket, request) => {
      const echo = record(request);
      socket.on('error', () => {}).on('message', (message: Buffer) => socket.send(message));
      for (const piece of echo.match(/.{1,19}/g)!) socket.send(piece, { fin: false });
      socket.ping();
      socket.send('', { fin: true });
    },
  );
  await Promise.all(servers.map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
  onTestFinished(() => servers.forEach((server) => server.close().closeAllConnections()));
  const [tlsPort, plainPort] = servers.map((server) => (server.address() as AddressInfo).port) as [number, number];
  const network = {
    resolve: async (host: string) => [host === 'localhost' ? '127.0.0.1' : '8.8.8.8'],
    dial: ({ port }: { port: number }) => connect([80, plainPort].includes(port) ? plainPort : tlsPort, '127.0.0.1'),
  };
  return { seen, tlsPort, plainPort, network, env: { NODE_EXTRA_CA_CERTS: certFile } };
}
