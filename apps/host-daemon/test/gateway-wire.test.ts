import { once } from 'node:events';
import { request } from 'node:http';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { initialize, mcpPlugin, rawHttp, rawStream, receivedBy, rpc } from './gateway-support.ts';
import { SHOUT } from './plugins.ts';

const hold = (text: string) => rpc(1, 'tools/call', { name: 'server__hold', arguments: { text } });
const held = async (api: Parameters<typeof receivedBy>[0]) =>
  (await receivedBy(api, 'tools/call')).filter(({ params }) => params.name === 'hold');
const PING = rpc(2, 'ping');

test('two clients may use one id: each has its own answer and cancellation, and the plugin one handshake', async () => {
  const daemon = await openDaemon();
  await daemon.install(mcpPlugin());
  const { send, initialize } = rawHttp(daemon);
  const [a, b] = [await initialize(), await initialize()];
  const answers = [send(hold('for A'), a), send(hold('for B'), b)] as const;
  await expect.poll(() => held(daemon.api)).toHaveLength(2);
  expect(await (await send(hold('again'), a)).json()).toMatchObject({
    error: { message: expect.stringContaining('still open') },
  });

  await send(rpc(undefined, 'notifications/cancelled', { requestId: 1 }), a);
  expect(await (await answers[0]).text()).toBe('');
  await daemon.api.tools.call('server__release', {}, { role: 'owner' });
  expect(await (await answers[1]).json()).toMatchObject({ id: 1, result: { content: [{ text: 'for B' }] } });

  const idOfA = (await held(daemon.api)).find(({ params }) => params.arguments.text === 'for A')!.id;
  expect(await receivedBy(daemon.api, 'notifications/cancelled')).toMatchObject([{ params: { requestId: idOfA } }]);
  expect(await receivedBy(daemon.api, 'initialize')).toHaveLength(1);
});

test('a session belongs to its token, and ends when it is deleted or has been idle for a day', async () => {
  const clock = fakeClock();
  const daemon = await openDaemon({ clock });
  const { send, initialize } = rawHttp(daemon);
  const other = rawHttp({ ...daemon, token: (await daemon.api.tokens.create('other')).token });
  const [idle, listening, deleted] = [await initialize(), await initialize(), await initialize()];
  const stream = await send(undefined, listening, 'GET');
  expect((await other.send(PING, idle)).status).toBe(404);
  expect((await send(PING, idle)).status).toBe(200);
  await send(undefined, deleted, 'DELETE');
  expect((await send(PING, deleted)).status).toBe(404);

  clock.advance(24 * 60 * 60_000);
  expect((await send(PING, idle)).status).toBe(404);
  expect((await send(PING, listening)).status).toBe(200);
  await send(undefined, listening, 'DELETE');
  expect(await stream.text()).toMatch(/^(: keep-alive\n\n)+$/);
});

test('past 256 sessions, the one that has been idle longest makes room', async () => {
  const clock = fakeClock();
  const { send, initialize } = rawHttp(await openDaemon({ clock }));
  const [used, idle] = [await initialize(), await initialize()];
  clock.advance(1);
  await send(PING, used);
  for (let count = 2; count <= 256; count++) await initialize();
  expect([(await send(PING, used)).status, (await send(PING, idle)).status]).toEqual([200, 404]);
});

test('a client of 2025-03-26 can send a batch, and gets no links that it would refuse', async () => {
  const daemon = await openDaemon();
  await daemon.install(SHOUT);
  const { id } = await daemon.api.assets.addBytes(Readable.from([Buffer.from('a')]), { name: 'a.txt' });
  const { send, initialize } = rawHttp(daemon);
  const call = rpc(1, 'tools/call', { name: 'shout__file', arguments: { asset_id: id } });
  const batch = [rpc(undefined, 'notifications/initialized'), call, PING];
  expect(await (await send(batch, await initialize('2025-03-26'))).json()).toMatchObject([
    { id: 1, result: { content: Array(2).fill({ type: 'text', text: expect.stringContaining('asset_') }) } },
    { id: 2, result: {} },
  ]);
});

test('a stateless call gets the same answer by the short path as through the SDK, and its headers must agree', async () => {
  const daemon = await openDaemon();
  await daemon.install(mcpPlugin());
  const { callStateless } = rawHttp(daemon);
  const call = { name: 'server__give' };
  const short = await callStateless(call);
  expect(short.result.content).toEqual([{ type: 'text', text: 'give' }]);
  expect(await callStateless(call, { 'mcp-name': `=?base64?${btoa(call.name)}?=` })).toEqual(short);
  for (const header of ['mcp-name', 'mcp-method', 'mcp-protocol-version']) {
    expect(await callStateless(call, { [header]: 'other' })).toMatchObject({ error: { code: -32020 } });
  }
});

test('a bad HTTP request is refused with its reason', async () => {
  const daemon = await openDaemon();
  const { send, initialize } = rawHttp(daemon);
  const session = await initialize();
  const refusal = async (sent: Promise<Response>) =>
    `${(await sent).status} ${((await (await sent).json()) as any).error.message}`;
  expect(await refusal(send('{', session))).toBe('400 The body is not valid JSON.');
  expect(await refusal(send(PING, { 'content-type': 'text/plain' }))).toMatch(/^415/);
  expect(await refusal(send(' '.repeat(40_000_001)))).toMatch(/^413 .* 40 MB/);
  expect(await refusal(send(PING, { ...session, 'mcp-protocol-version': '1999-01-01' }))).toMatch(/^400/);
  expect(await refusal(send(undefined, {}, 'GET'))).toMatch(/^405/);
  for (const body of ['null', '7', '[]']) expect(await refusal(send(body, session))).toMatch(/^400 .* JSON-RPC/);
  expect(await refusal(send(Array(101).fill(PING), session))).toMatch(/^400 .* at most 100/);
  const headers = { authorization: `Bearer ${daemon.token}` };
  expect(await refusal(fetch(`${daemon.url}/mcp?max-name-length=3`, { headers }))).toMatch(/^400 .* 16 to 64/);
  expect(await refusal(fetch(`${daemon.url}/mcp?plugins=a`, { headers }))).toMatch(/^400 .* plugin, max/);
  expect((await send(`\uFEFF${JSON.stringify(PING)}`, session)).status).toBe(200);
});

test('a result that is nested too deeply to send fails only its own call', async () => {
  const daemon = await openDaemon();
  await daemon.install(mcpPlugin());
  const call = { name: 'server__give', arguments: { depth: 100_000 } };
  const { send, next } = await rawStream(daemon);
  send(rpc(1, 'tools/call', call));
  for (const answer of [await next(), await rawHttp(daemon).callStateless(call)]) {
    expect(JSON.stringify(answer)).toMatch(/"id":1,.*nested too deeply/);
  }
});

test('a stream outlives bad lines, and its calls end with it', async () => {
  const clock = fakeClock();
  const daemon = await openDaemon({ clock });
  await daemon.install(mcpPlugin());
  const { socket, send, next } = await rawStream(daemon);
  socket.write(`nonsense\r\n\r\n${'x'.repeat(40_000_001)}\n`);
  send(rpc(3, 'tools/call', { name: 7 }));
  expect([await next(), await next(), await next()].map(({ error }) => error.code)).toEqual([-32700, -32600, -32602]);

  send(hold('never'));
  await expect.poll(() => held(daemon.api)).toHaveLength(1);
  socket.end();
  await expect.poll(() => clock.pending()).toContain(5000);
  clock.advance(5000);
  await once(socket, 'close');
  await expect.poll(() => receivedBy(daemon.api, 'notifications/cancelled')).toHaveLength(1);
});

test("an offer to upgrade to HTTP/2, as Java's client makes, is declined and the request is served", async () => {
  const { url, token } = await openDaemon();
  const offer = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': '' };
  const headers = { ...offer, authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const sent = request(`${url}/mcp`, { method: 'POST', headers }).end(JSON.stringify(initialize()));
  const [response] = await once(sent, 'response');
  expect(await json(response)).toMatchObject({ result: { serverInfo: { name: 'plugyard' } } });
});
