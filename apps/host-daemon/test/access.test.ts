import { readdirSync, readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { connect, findDaemon } from '@plugyard/host-daemon/client';
import { expect, test } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { tempDir } from '../../../test/support/files.ts';
import { OWNER } from '../../../test/support/host.ts';
import { serve } from '../../../test/support/loopback.ts';
import { notes, SHOUT } from './plugins.ts';

/** `fetch` will not send a Host of our choosing. */
function statusOf(url: string, headers: Record<string, string>) {
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
}

test('every route but health and sign-in needs a token, and all but the tools need the owner', async () => {
  const { url, api, token: owner } = await openDaemon();
  const { token } = await api.tokens.create('client');
  const document = await (
    await fetch(`${url}/api/openapi.json`, { headers: { authorization: `Bearer ${owner}` } })
  ).json();
  const routes = Object.entries((document as { paths: Record<string, object> }).paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => ({ path, method })),
  );
  expect(routes.length).toBeGreaterThan(50);

  const openToClients = [];
  for (const { path, method } of [...routes, { path: '/mcp', method: 'post' }]) {
    for (const authorization of ['', 'Bearer wrong', owner]) {
      expect((await fetch(url + path, { method, headers: { authorization } })).status, path).toBe(401);
    }
    if ((await fetch(url + path, { method, headers: { authorization: `Bearer ${token}` } })).status !== 403)
      openToClients.push(path);
  }
  expect(openToClients.toSorted()).toEqual([
    '/api/assets',
    '/api/assets/{id}/content',
    '/api/content/complete',
    '/api/content/getPrompt',
    '/api/content/list',
    '/api/content/readResource',
    '/api/tools/call',
    '/api/tools/list',
    '/api/tools/search',
    '/mcp',
  ]);
  expect(await (await fetch(`${url}/health`)).json()).toEqual({ ok: true, version: '0.0.0' });
});

test("another site's page is refused, token or not", async () => {
  const { url, token } = await openDaemon({ hostNames: ['yard.example'] });
  const { port } = new URL(url);
  const ask = (headers: Record<string, string>, path = '/api/plugins/list') =>
    statusOf(url + path, { authorization: `Bearer ${token}`, ...headers });
  for (const path of ['/api/plugins/list', '/mcp', '/health']) {
    expect(await ask({ host: `rebound.example:${port}` }, path)).toBe(403);
    for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1'])
      expect(await ask({ origin }, path)).toBe(403);
  }
  expect(await ask({ origin: url })).toBe(200);
  expect(await ask({ host: `localhost:${port}` })).toBe(200);
  expect(await ask({ host: 'yard.example', origin: 'https://yard.example' })).toBe(200);
});

test('a limited token sees and calls only its own tools', async () => {
  const { url, api, install, post } = await openDaemon();
  await install(notes());
  await install(SHOUT);
  const { token } = await api.tokens.create('dashboard', { readOnly: true, plugins: ['SHOUT'] });
  const client = await connect({ url, token });

  expect((await client.tools.list()).map(({ name }) => name)).toEqual(['shout__file']);
  expect(await client.tools.call('notes__read')).toMatchObject({ error: { code: 'NOT_FOUND' } });
  expect(await client.tools.call('notes__read', {}, { role: 'agent', instances: ['notes'] })).toMatchObject({
    error: { code: 'NOT_FOUND' },
  });
  expect(await client.tools.call('shout__file', {}, OWNER)).toMatchObject({ error: { code: 'NOT_ALLOWED' } });
  await expect(client.assets.addBytes(Readable.from([Buffer.from('x')]), { name: 'x' })).rejects.toMatchObject({
    code: 'NOT_ALLOWED',
  });

  await api.tokens.revoke('dashboard');
  expect((await post('tools/list', {}, token)).status).toBe(401);
});

test('a writing call waits for the owner; the first answer wins, "always" can be undone, and silence is no', async () => {
  const clock = fakeClock();
  const { url, api, install } = await openDaemon({ clock });
  await install(notes());
  const client = await connect({ url, token: (await api.tokens.create('editor')).token });
  const write = async (text: string) => {
    const result = client.tools.call('notes__write', { text });
    await expect
      .poll(() => api.approvals.list())
      .toMatchObject([{ tool: 'notes__write', input: { text }, caller: 'editor' }]);
    return { result, id: (await api.approvals.list())[0]?.id ?? '' };
  };

  const refused = await write('a');
  await api.approvals.answer(refused.id, 'deny');
  await expect(api.approvals.answer(refused.id, 'once')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect(await refused.result).toMatchObject({ error: { code: 'APPROVAL_DENIED' } });

  const allowed = await write('b');
  await api.approvals.answer(allowed.id, 'always');
  await allowed.result;
  expect(await client.tools.call('notes__write', { text: 'c' })).toMatchObject({ ok: true });

  await api.tools.set('notes__write', 'ask');
  const unanswered = await write('d');
  clock.advance(120_000);
  expect(await unanswered.result).toMatchObject({ error: { code: 'APPROVAL_DENIED' } });
  expect(await api.approvals.list()).toEqual([]);

  const trusted = await connect({ url, token: (await api.tokens.create('trusted', { asksItself: true })).token });
  await trusted.tools.call('notes__write', { text: 'e' });
  expect(await api.tools.call('notes__read')).toMatchObject({ data: { notes: 'bce' } });
});

test('a sign-in link works once', async () => {
  const { url, api, post } = await openDaemon();
  const link = new URL((await api.tokens.link()).url);
  const code = new URLSearchParams(link.hash.slice(1)).get('signin') ?? '';
  expect((await post('plugins/list', {}, code)).status).toBe(401);
  const { token } = (await (await post('signin', { code }, '')).json()) as { token: string };
  expect(await (await connect({ url, token })).plugins.list()).toEqual([]);
  expect((await post('signin', { code }, '')).status).toBe(401);
});

test("the owner's token is made once, and no issued token is kept or logged", async () => {
  const first = await openDaemon({ token: undefined });
  const { home } = first;
  const token = readFileSync(join(home, 'token'), 'utf8').trim();
  expect(statSync(join(home, 'token')).mode & 0o777).toBe(0o600);
  await first.daemon.close();

  const { url, daemon, logLines } = await openDaemon({ home, token: undefined });
  const issued = await (await connect({ url, token })).tokens.create('editor');
  await daemon.close();
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  for (const file of files)
    expect(readFileSync(join(file.parentPath, file.name), 'latin1')).not.toContain(issued.token);
  expect(logLines.join('')).not.toMatch(/pyd_/);
});

test("a program on a dead daemon's port is not taken for it, and is sent no token", async () => {
  const heard: string[] = [];
  const { url } = await serve((incoming, response) => {
    heard.push(JSON.stringify([incoming.url, incoming.headers]));
    response.end('{"ok":true,"proof":"00"}');
  });
  expect(await findDaemon(tempDir({ 'daemon.json': { url, token: 'the-run-token' } }))).toBeUndefined();
  expect(heard).toHaveLength(1);
  expect(heard[0]).not.toContain('the-run-token');
});
