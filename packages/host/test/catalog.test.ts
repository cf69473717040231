import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { Host } from '@plugyard/host';
import { expect, test } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { OWNER, openHost } from '../../../test/support/host.ts';
import { serve } from '../../../test/support/loopback.ts';
import { answer } from './fixtures/probe.mjs';
import { errorOf, openProbe, probeFiles } from './probe-plugins.ts';

const namesIn = async (host: Host) => (await host.tools.list(OWNER)).map(({ name }) => name);

/** A remote server with one tool for each key that it knows, named after that key. */
async function openRemote() {
  const server = { requests: 0, keys: new Set(['key-alpha', 'key-beta']) };
  const { url } = await serve((request, response) => {
    server.requests++;
    const key = String(request.headers['x-key']);
    if (!server.keys.has(key)) return void response.writeHead(401).end();
    if (request.method !== 'POST') return void response.writeHead(405).end();
    void json(request).then(async (message: any) => {
      if (!message.id) return void response.writeHead(202).end();
      const reply = await answer(message, { tools: [{ name: key.slice(4) }] });
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
    });
  });
  const runtime = { kind: 'mcp', transport: 'http', url, headers: { 'X-Key': '${API_KEY}' } };
  const clock = fakeClock();
  return {
    server,
    clock,
    ...(await openProbe('Mosael server', { manifest: { runtime }, tools: [], host: { clock } })),
  };
}

test('a listing leaves out a server that does not answer, and a change announces it when it does', async () => {
  const prelude = `while (process.env.city && !fs.existsSync(process.env.HOME + '/go'))
    await new Promise((resume) => setTimeout(resume, 20));`;
  const { host, install, status, dataDir } = await openProbe('Mosael server', { prelude });
  await install(await probeFiles('script', { manifest: { id: 'healthy' } }));
  await host.start();
  await host.settings.set('demo', 'city', 'Oslo');
  expect(await namesIn(host)).toEqual(['healthy__look', 'healthy__act']);
  expect(await status()).toBe('starting');

  const changes: string[] = [];
  host.subscribe((event) => event.type === 'changed' && changes.push(event.instance));
  writeFileSync(join(dataDir, 'go'), '');
  await expect.poll(() => changes).toContain('demo');
  expect(await namesIn(host)).toContain('demo__look');
});

test('a server that answers 401 needs the owner, in every process, and only a call or a change asks it again', async () => {
  const { host, home, server, clock, outcome, status } = await openRemote();
  expect(outcome).toMatchObject({ status: 'needs-owner', detail: expect.stringContaining('401') });
  const before = server.requests;
  clock.advance(86_400_000);
  const other = await openHost({ home });
  expect([await namesIn(host), await namesIn(other.host), server.requests]).toEqual([[], [], before]);
  expect(await other.host.plugins.list()).toMatchObject([{ status: 'needs-owner' }]);

  await host.secrets.set('demo', 'API_KEY', 'key-alpha');
  expect([await namesIn(host), await status()]).toEqual([['demo__alpha'], 'running']);
  server.keys.clear();
  expect(errorOf(await host.tools.call('demo__alpha', {}, OWNER)).code).toBe('NEEDS_SETUP');
  expect(await status()).toBe('needs-owner');
  server.keys.add('key-alpha');
  await host.tools.call('demo__alpha', {}, OWNER);
  expect(await status()).toBe('running');
});

test('other credentials have the tools listed anew, and the same ones lose none', async () => {
  const { host } = await openRemote();
  for (const name of ['alpha', 'beta', 'beta']) {
    await host.secrets.set('demo', 'API_KEY', `key-${name}`);
    expect(await namesIn(host)).toEqual([`demo__${name}`]);
  }
});

test('a plugin that throws at start has failed, with the cause, until a start succeeds', async () => {
  const prelude = `if (!fs.existsSync(process.env.MERCURY_PLUGIN_DATA_DIR + '/go')) throw new Error('No database.');`;
  const { home, outcome, letGo } = await openProbe('thread', { prelude });
  const failed = { status: 'failed', detail: expect.stringContaining('No database.') };
  expect(outcome).toMatchObject(failed);
  const clock = fakeClock(Date.now());
  const { host } = await openHost({ home, clock });
  letGo();
  expect(await namesIn(host)).toEqual([]);
  expect(await host.plugins.info('demo')).toMatchObject({ ...failed, problem: { code: 'START_FAILED' } });
  clock.advance(5 * 60_000);
  expect(await namesIn(host)).toHaveLength(2);
  expect((await host.plugins.info('demo')).detail).toBeUndefined();
});

test('a later host lists the same schemas, repaired or not, and no caller can change them for the next', async () => {
  const sound = { type: 'object', properties: { city: { type: 'string', description: 'Such as "Tromsø"' } } };
  const odd = { type: 'object', properties: { days: { type: 'array' } } };
  const tools = [
    { name: 'sound', inputSchema: sound },
    { name: 'odd', inputSchema: odd },
  ];
  const { host, home } = await openProbe('Mosael server', { tools });
  await host.close();
  const { host: later } = await openHost({ home });
  const shown = [sound, { type: 'object', properties: { days: { type: 'array', items: {} } } }];

  for (const tool of await later.tools.list(OWNER)) tool.inputSchema.type = 'changed';
  expect((await later.tools.list(OWNER)).map(({ inputSchema }) => inputSchema)).toEqual(shown);
  const serialized = await later.tools.listSerialized(OWNER);
  expect(serialized.map(({ inputSchemaJson }) => JSON.parse(inputSchemaJson))).toEqual(shown);
  expect((await later.tools.listSerialized(OWNER))[0]).toBe(serialized[0]);
  expect(errorOf(await later.tools.call('demo__sound', { city: [] }, OWNER)).code).toBe('INPUT_INVALID');
});
