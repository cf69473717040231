import { randomUUID } from 'node:crypto';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { buffer, json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { serverAddress } from '@plugyard/mcp-supervisor';
import { expect, onTestFinished, test } from 'vitest';
import { launchFor } from '../../../test/support/launch.ts';
import { serve } from '../../../test/support/loopback.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';
import { modernServer } from './fixtures/modern-server.ts';
import { failed, start } from './support.ts';

function remote(url: string, headers = {}) {
  const instance = { credentials: [{ key: 'TOKEN', label: 'Token' }] };
  return {
    'mosael.plugin.json': mosaelManifest({ runtime: { kind: 'mcp', transport: 'http', url, headers }, instance }),
  };
}

async function startRemote(handler: RequestListener) {
  const served = await serve(handler);
  return { ...served, ...(await start(remote(`${served.url}/mcp`), { fetch })) };
}

/** A 1.x server with sessions. It answers `statusForUnknown` to a session that it does not have. */
function sessionServer(statusForUnknown = 404) {
  const state = { sessions: new Map<unknown, StreamableHTTPServerTransport>(), handshakes: 0, runs: 0 };
  async function handle(request: IncomingMessage, response: ServerResponse) {
    const id = request.headers['mcp-session-id'];
    if (id)
      return (
        state.sessions.get(id)?.handleRequest(request, response) ??
        void response.writeHead(statusForUnknown).end('No valid session ID')
      );
    state.handshakes++;
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void state.sessions.set(id, transport),
      onsessionclosed: (id) => void state.sessions.delete(id),
    });
    const server = new McpServer({ name: 'sessions', version: '1.0.0' });
    server.registerTool('count', {}, () => ({ content: [{ type: 'text', text: String(++state.runs) }] }));
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }
  return { state, handler: ((request, response) => void handle(request, response)) as RequestListener };
}

/** A hand-written server that does the handshake and leaves each call to `onCall`. */
function answering(onCall: (response: ServerResponse) => void): RequestListener {
  return (request, response) => {
    if (request.method !== 'POST') return void response.writeHead(405).end();
    void json(request).then((message) => {
      const { id, method } = message as { id?: number; method: string };
      if (method === 'tools/call') return onCall(response);
      if (!id) return void response.writeHead(202).end();
      response.writeHead(200, { 'content-type': 'application/json', 'mcp-session-id': 's' });
      response.end(JSON.stringify({ jsonrpc: '2.0', id, result: {} }));
    });
  };
}

test('one session serves every call, and is ended at the stop', async () => {
  const { state, handler } = sessionServer();
  const { call, toolNames, plugin } = await startRemote(handler);
  expect(await toolNames()).toEqual(['count']);
  expect([await call('count'), await call('count')]).toMatchObject([{ text: '1' }, { text: '2' }]);
  await plugin.stop();
  expect([state.handshakes, state.sessions.size]).toEqual([1, 0]);
  expect(await call('count')).toMatchObject(failed('PLUGIN_STOPPED'));
});

test.each([404, 400])('a lost session (HTTP %i) is renewed once, and each call runs once', async (status) => {
  const { state, handler } = sessionServer(status);
  const { call, seen } = await startRemote(handler);
  state.sessions.clear();
  const results = await Promise.all([call('count'), call('count'), call('count')]);
  expect(results).toMatchObject([{ ok: true }, { ok: true }, { ok: true }]);
  expect([state.handshakes, state.runs, seen.changes]).toEqual([2, 3, 1]);
});

test('a server that is down fails the call, and works again once it is back', async () => {
  const { state, handler } = sessionServer();
  const { call, server, port } = await startRemote(handler);
  server.close().closeAllConnections();
  state.sessions.clear();
  await expect.poll(() => call('count')).toMatchObject(failed('NETWORK_FAILED', 'cannot be reached'));
  await new Promise<void>((resolve) => server.listen(port, '127.0.0.1', resolve));
  expect(await call('count')).toEqual({ ok: true, text: '1' });
});

test.each<[string, (response: ServerResponse) => void]>([
  ['a dropped connection', (response) => response.destroy()],
  [
    'a stream that ends early',
    (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(':\n\n'),
  ],
  ['a gateway error', (response) => response.writeHead(502).end('session')],
])('after %s the outcome is unknown, and the call is not sent again', async (_, misbehave) => {
  let calls = 0;
  const { call } = await startRemote(answering((response) => (calls++, misbehave(response))));
  expect(await call('pay')).toMatchObject(failed('NETWORK_FAILED', 'outcome of the call is unknown'));
  expect(calls).toBe(1);
});

test('an answer over the limit is refused', async () => {
  const { call } = await startRemote(
    answering((response) => {
      response.writeHead(200, { 'content-type': 'application/json' }).write(Buffer.alloc(64_000_001, ' '));
    }),
  );
  expect(await call('huge')).toMatchObject(failed('LIMIT_EXCEEDED'));
});

test('a server that speaks only revision 2026-07-28 is called, cancelled and heard', async () => {
  const events: string[] = [];
  const mcp = createMcpHandler(() => modernServer((event) => events.push(event)), { legacy: 'reject' });
  onTestFinished(() => mcp.close());
  async function handle(request: IncomingMessage, response: ServerResponse) {
    const hangUp = new AbortController();
    response.on('close', () => hangUp.abort());
    const init = {
      method: 'POST',
      headers: request.headers as never,
      body: await buffer(request),
      signal: hangUp.signal,
    };
    const answer = await mcp.fetch(new Request('http://127.0.0.1/mcp', init));
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    await pipeline(answer.body ? Readable.fromWeb(answer.body as never) : [], response).catch(() => {});
  }
  const { call, seen } = await startRemote((request, response) => void handle(request, response));

  // The server refuses a call whose headers do not repeat this argument.
  for (const text of ['plain', ' 季\n', '=?base64?aGk=?='])
    expect(await call('echo', { text })).toEqual({ ok: true, text });
  mcp.notify.toolsChanged();
  await expect.poll(() => seen.changes).toBe(1);

  const controller = new AbortController();
  const waiting = call('wait', {}, { signal: controller.signal });
  await expect.poll(() => events).toEqual(['waiting']);
  controller.abort();
  expect(await waiting).toMatchObject(failed('CANCELLED'));
  await expect.poll(() => events).toEqual(['waiting', 'cancelled']);
});

test.each([401, 403])(
  'declared variables and the locale are sent, and HTTP %i points at the credentials',
  async (status) => {
    const requests: IncomingMessage[] = [];
    const { url } = await serve((request, response) => (requests.push(request), void response.writeHead(status).end()));
    const files = remote(`${url}/\${TOKEN}/mcp\${HOME}`, {
      Authorization: 'Bearer ${TOKEN}',
      'X-Other': 'a${PATH}${constructor}b',
    });
    const error = await start(files, { fetch, locale: 'zh', env: { TOKEN: 'k$&y' } }).catch((e) => e.toJSON());
    expect(error).toMatchObject({ code: 'NEEDS_SETUP', hint: expect.stringContaining('credentials') });
    expect(JSON.stringify(error)).not.toContain('k$&y');
    expect(requests).toMatchObject([
      { url: '/k$&y/mcp', headers: { authorization: 'Bearer k$&y', 'x-other': 'ab', 'accept-language': 'zh' } },
    ]);
  },
);

test('a web page in place of a server is told apart', async () => {
  const starting = startRemote(
    (_, response) => void response.writeHead(200, { 'content-type': 'text/html' }).end('<p>'),
  );
  await expect(starting).rejects.toMatchObject({ code: 'REPLY_INVALID', hint: expect.stringContaining('address') });
});

test('a value that spoils a header or the address is named, and not shown', async () => {
  const invalid = {
    code: 'SETTING_INVALID',
    message: expect.not.stringContaining('secret'),
    hint: 'Check the value of TOKEN.',
  };
  const starting = start(remote('http://127.0.0.1/', { 'X-Key': '${TOKEN}' }), { env: { TOKEN: 'secret\nmore' } });
  await expect(starting).rejects.toMatchObject(invalid);

  const { plugin } = (await launchFor(remote('http://${TOKEN}/mcp'))).launch;
  expect(serverAddress(plugin, { TOKEN: '127.0.0.1:81' })?.origin).toBe('http://127.0.0.1:81');
  for (const TOKEN of ['secret host', 'me:secret@127.0.0.1']) {
    expect(() => serverAddress(plugin, { TOKEN })).toThrow(expect.objectContaining(invalid));
  }
});

test('a server of the older HTTP+SSE transport is found at its address, and gets a new session when its stream ends', async () => {
  const sessions: SSEServerTransport[] = [];
  async function handle(request: IncomingMessage, response: ServerResponse) {
    if (request.url?.startsWith('/messages')) return sessions.at(-1)!.handlePostMessage(request, response);
    if (request.method !== 'GET') return void response.writeHead(405).end();
    const server = new McpServer({ name: 'older', version: '1.0.0' });
    server.registerTool('session', {}, () => ({ content: [{ type: 'text', text: String(sessions.length) }] }));
    server.registerTool('drop', {}, async () => (await server.close(), { content: [] }));
    sessions.push(new SSEServerTransport('/messages', response));
    await server.connect(sessions.at(-1)!);
  }
  const { call } = await startRemote((request, response) => void handle(request, response));
  expect(await call('session')).toEqual({ ok: true, text: '1' });
  expect(await call('drop')).toMatchObject(failed('NETWORK_FAILED', 'outcome of the call is unknown'));
  expect(await call('session')).toEqual({ ok: true, text: '2' });
});
