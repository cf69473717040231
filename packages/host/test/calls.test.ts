import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { OWNER, openHost } from '../../../test/support/host.ts';
import { serve } from '../../../test/support/loopback.ts';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';
import { errorOf, KINDS, openProbe, probeFiles } from './probe-plugins.ts';
import { dataOf } from './sample-plugins.ts';

const SECRET = 'correct-horse-battery';
const names = (tools: { name: string }[]) => tools.map(({ name }) => name);

describe.each(KINDS)('a call to a %s', (kind) => {
  test('is checked, approved, run, masked and logged once', async () => {
    const asked: unknown[] = [];
    const ask = async ({ input }: { input: unknown }) => (asked.push(input), 'once' as const);
    const { host, outcome, look } = await openProbe(kind, { host: { approver: { ask } } });
    expect(outcome.problem).toBeUndefined();
    await host.secrets.set('demo', 'API_KEY', SECRET);

    expect(errorOf(await host.tools.call('demo__act', { count: 'two' }))).toMatchObject({
      code: 'INPUT_INVALID',
      message: expect.stringMatching(/op is missing; count must be integer/),
    });
    expect(dataOf(await host.tools.call('demo__act', { op: 'echo', key: SECRET }))).toEqual({
      op: 'echo',
      key: '[secret]',
    });
    expect(dataOf(await host.tools.call('demo__look', { op: 'secret' }))).toEqual({ told: 'it is [secret]' });
    expect(errorOf(await look('fail', { message: `bad key ${SECRET}` }))).toEqual({
      code: 'TOOL_FAILED',
      message: expect.stringContaining('bad key [secret]'),
      hint: expect.stringContaining('[secret] stands for the value of API_KEY'),
      remedy: { action: 'unmask', instance: 'demo', secret: 'API_KEY' },
    });
    expect(asked).toEqual([{ op: 'echo', key: '[secret]' }]);

    const calls = (await host.calls.list()).reverse();
    expect(calls).toMatchObject([
      { tool: 'demo__act', instance: 'demo', caller: 'agent', status: 'failed', input: { count: 'two' } },
      { status: 'succeeded', output: { key: '[secret]' }, durationMs: expect.any(Number) },
      { tool: 'demo__look', status: 'succeeded' },
      { caller: 'owner', error: { code: 'TOOL_FAILED' } },
    ]);
    expect(JSON.stringify(calls)).not.toContain(SECRET);
  });

  test('is offered in plan mode only if read-only, and a later host lists it without a start', async () => {
    const { home } = await openProbe(kind);
    const { host } = await openHost({ home });
    const planner = { ...OWNER, readOnly: true };
    expect(names(await host.tools.list())).toEqual(['demo__look', 'demo__act']);
    expect(names(await host.tools.list(planner))).toEqual(['demo__look']);
    expect(errorOf(await host.tools.call('demo__act', { op: 'echo' }, planner)).code).toBe('NOT_ALLOWED');
    expect(await host.plugins.list()).toMatchObject([{ status: 'ready' }]);
    expect(await host.tools.call('demo__look', { op: 'echo' }, planner)).toMatchObject({ ok: true });
  });
});

test('a tool that is switched off exists for the owner alone', async () => {
  const { host, look } = await openProbe('thread');
  await host.tools.set('demo__look', 'off');
  expect(names(await host.tools.list())).toEqual(['demo__act']);
  expect(errorOf(await host.tools.call('demo__look', { op: 'echo' })).remedy).toEqual({
    action: 'set-tool',
    tool: 'demo__look',
    position: 'on',
  });
  expect(await look('echo')).toMatchObject({ ok: true });
  await host.tools.set('demo__look', 'on');
  expect(await host.tools.call('demo__look', { op: 'echo' })).toMatchObject({ ok: true });
});

test('a caller that is limited to some plugins cannot tell that others exist', async () => {
  const { host } = await openProbe('thread');
  const limited = { ...OWNER, instances: ['other'] };
  expect(await host.tools.list(limited)).toEqual([]);
  expect(errorOf(await host.tools.call('demo__look', { op: 'echo' }, limited)).message).toMatch(/^No installed plugin/);
});

test('bad input and unknown names are refused, and each leaves a row', async () => {
  const { host, call } = await openProbe('thread');
  const circular: Record<string, unknown> = {};
  circular.self = circular;
  const codes = [];
  for (const input of [[], 'text', circular, { op: 1n }, { op: 'x'.repeat(32_000_000) }])
    codes.push(errorOf(await call('demo__look', input)).code);
  for (const name of ['demo__constructor', 'demo', '__proto__', '']) codes.push(errorOf(await call(name)).code);
  expect(codes).toEqual([...Array(4).fill('INPUT_INVALID'), 'LIMIT_EXCEEDED', ...Array(4).fill('NOT_FOUND')]);
  expect(await host.calls.list({ failed: true })).toHaveLength(9);
});

test('a tool gets its input as JSON would carry it, and as it was when the call was made', async () => {
  const { host } = await openProbe('thread');
  const echo = (value: unknown) => host.tools.call('demo__look', { op: 'echo', value }, OWNER);
  const odd = [new Date(0), [undefined], { gone: undefined }, { toJSON: () => 1 }, JSON.parse('{"__proto__":{"a":1}}')];
  for (const value of [...odd, { plain: [1.5, 'a', null, false] }])
    expect(JSON.stringify(dataOf(await echo(value)))).toBe(JSON.stringify({ op: 'echo', value }));

  const list: unknown[] = ['before'];
  const echoing = echo(list);
  list[0] = list;
  expect(dataOf(await echoing)).toEqual({ op: 'echo', value: ['before'] });
  expect(errorOf(await echo(list)).message).toMatch(/not JSON.*circular/);
  expect(errorOf(await echo([Number.NaN])).message).toMatch(/JSON has no NaN/);
  expect(errorOf(await echo('\0'.repeat(5_400_000))).code).toBe('LIMIT_EXCEEDED');
});

test('an agent gets a long text cut, with a count, and the owner gets all of it', async () => {
  const { host, look } = await openProbe('Mercury server');
  const long = 'x'.repeat(150_000);
  expect(await host.tools.call('demo__look', { op: 'echo', long })).toMatchObject({
    text: expect.stringMatching(/x\n\[500\d\d more characters were left out\.\]$/),
    data: { long },
  });
  expect(await look('echo', { long })).toMatchObject({ text: JSON.stringify({ op: 'echo', long }) });
});

test('past 256 calls in flight a plugin is busy, and others are not', async () => {
  const { host, call, install, look, untilHeld, letGo } = await openProbe('Mercury server');
  await install(await probeFiles('thread', { manifest: { id: 'other' } }));
  const held = Array.from({ length: 256 }, () => look('hold'));
  await untilHeld(256);
  expect(errorOf(await look('echo'))).toMatchObject({ code: 'BUSY', message: expect.stringContaining('256 calls') });
  expect(await call('other__look', { op: 'echo' })).toMatchObject({ ok: true });
  letGo();
  expect((await Promise.all(held)).filter(({ ok }) => !ok)).toEqual([]);
  expect(await look('echo')).toMatchObject({ ok: true });
  expect(await host.calls.list({ instance: 'demo', limit: 1000 })).toHaveLength(258);
});

describe('names', () => {
  test('are valid, distinct and lasting whatever the ids and tools are called, and each reaches its tool', async () => {
    const stem = fc.constantFrom('', 'find', 'a.b', 'a_b', '_', '__', '查找', 'x'.repeat(70));
    const local = fc.tuple(stem, fc.string({ minLength: 1, maxLength: 3 })).map((parts) => parts.join(''));
    const tools = [...new Set(['find', '__proto__', ...fc.sample(local, 60)])].map((name) => ({ name }));
    const long = 'a'.repeat(60);
    const ids = ['dev.example.notes', 'dev_example.notes', 'dev_example_notes', 'dev__example', `${long}1`, `${long}2`];
    const { host, home, install } = await openHost();
    for (const id of ids) await install(await probeFiles('HTTP server', { tools, manifest: { id } }));

    const listed = await host.tools.list();
    expect(new Set(names(listed)).size).toBe(ids.length * tools.length);
    expect(names(listed)).toContain('dev_example_notes__find');
    const later = await openHost({ home });
    expect(await later.host.tools.list()).toEqual(listed);
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...listed), async ({ name, localName, instance }) => {
        expect(name).toMatch(/^[\w-]{1,64}$/);
        expect(await later.call(name)).toMatchObject({ text: localName });
        expect(await later.host.calls.list({ limit: 1 })).toMatchObject([{ tool: name, instance }]);
      }),
      { numRuns: 100 },
    );
    expect(await later.call('dev.example.notes__find')).toMatchObject({ text: 'find' });
  });
});

describe('schemas', () => {
  const object = (properties: object, more: object = {}) => ({ type: 'object', properties, ...more });

  test('are checked in their own dialect, 2020-12 by default, and are never fetched', async () => {
    let fetches = 0;
    const { url } = await serve((_, response) => response.end(String(++fetches)));
    const pair = { prefixItems: [{ $ref: '#/$defs/count' }] };
    const modern = object({ pair }, { $defs: { count: { type: 'integer' } } });
    const schemas = {
      old: object({ pair: { items: [{ type: 'integer' }] } }, { $schema: 'http://json-schema.org/draft-07/schema#' }),
      modern: { ...modern, $schema: 'https://json-schema.org/draft/2020-12/schema' },
      plain: modern,
      remote: object({ pair: { $ref: `${url}/pair.json` } }, { required: ['pair'] }),
    };
    const tools = Object.entries(schemas).map(([name, inputSchema]) => ({ name, inputSchema }));
    const { call } = await openProbe('HTTP server', { tools });
    for (const name of Object.keys(schemas)) {
      expect(await call(`demo__${name}`, { pair: [1] })).toMatchObject({ text: name });
      expect(errorOf(await call(`demo__${name}`, name === 'remote' ? {} : { pair: ['x'] })).code).toBe('INPUT_INVALID');
    }
    expect(fetches).toBe(0);
  });

  test('that are odd are repaired with a reason, and spoil no other tool', async () => {
    const either = { oneOf: ['a', 'b'].map((key) => object({ [key]: { type: 'string' } }, { required: [key] })) };
    const tools = [
      ...Array.from({ length: 17 }, (_, index) => ({ name: `plain${index}`, inputSchema: object({}) })),
      { name: 'untyped', inputSchema: object({}), outputSchema: { properties: {} } },
      { name: 'either', inputSchema: either },
    ];
    const { host, call, info } = await openProbe('HTTP server', { tools });
    expect(await host.tools.list()).toHaveLength(19);
    expect((await info()).toolProblems).toMatchObject([{ tool: 'untyped' }, { tool: 'either', kind: 'odd-schema' }]);
    expect((await host.tools.get('demo__either')).inputSchema).toEqual(
      object({ a: { anyOf: [{ type: 'string' }, {}] }, b: { anyOf: [{ type: 'string' }, {}] } }),
    );
    expect(await call('demo__either', { a: 'x' })).toMatchObject({ ok: true });
    expect(errorOf(await call('demo__either', { a: 'x', b: 'y' })).code).toBe('INPUT_INVALID');
  });

  test('cannot hang the host with a pattern', async () => {
    const tools = [{ name: 'match', inputSchema: object({ text: { pattern: '^(a+)+$' } }) }];
    const { call } = await openProbe('HTTP server', { tools });
    expect(errorOf(await call('demo__match', { text: `${'a'.repeat(60)}!` })).message).toContain('takes too long');
    expect(await call('demo__match', { text: 'aaa' })).toMatchObject({ ok: true });
  });
});

describe('the log', () => {
  test.each(['Mercury server', 'HTTP server'] as const)('holds none of four 6 MB images from a %s', async (kind) => {
    const { host, look } = await openProbe(kind);
    const result = await look('images', { count: 4, bytes: 6_000_000 });
    expect(result.ok && result.images?.map(({ data }) => Buffer.byteLength(data, 'base64'))).toEqual(
      Array(4).fill(6e6),
    );
    expect(JSON.stringify(await host.calls.list())).not.toContain('iVBOR');
  });

  test('cuts long values, and cuts them further as they age', async () => {
    const { host, look, call } = await openProbe('thread');
    await look('echo', { long: 'x'.repeat(20_000) });
    const lengths = async () =>
      (await host.calls.list({ instance: 'demo' })).flatMap(({ input, output }) =>
        [input, output].map((value) => (value as string).length),
      );
    expect(await lengths()).toEqual([16_000, 16_000]);
    for (let count = 0; count < 2500; count++) await call('nothing');
    expect(await lengths()).toEqual([500, 500]);
  });

  test('keeps the newest 100,000 calls of each caller', async () => {
    const { host, call } = await openHost();
    await call('nothing');
    await host.tools.call('nothing', {}, { role: 'agent', id: 'quiet' });
    for (let count = 1; count <= 100_500; count++) await host.tools.call('nothing', {}, { role: 'agent', id: 'loud' });
    expect((await host.calls.list({ before: 505 })).map(({ id }) => id)).toEqual([504, 503, 2, 1]);
  });

  test('shows a running call, and later its end in the same row', async () => {
    const { host, look, untilHeld, letGo } = await openProbe('thread');
    const held = look('hold');
    await untilHeld();
    expect(await host.calls.list()).toMatchObject([{ id: 1, status: 'running' }]);
    letGo();
    await held;
    expect(await host.calls.list()).toMatchObject([{ id: 1, status: 'succeeded' }]);
  });
});

describe('commands', () => {
  const commandPlugin = (id: string) => ({
    'mercury-plugin.json': mercuryManifest({
      id,
      permissions: { secrets: ['API_KEY'] },
      contributes: { commands: ['repeat', 'fetch', 'unwritten'].map((name) => ({ name, description: 'Does it.' })) },
    }),
    'index.mjs': `export function activate(ctx) {
      ctx.commands.register({ name: 'repeat', run: async (text, { reply }) => { await reply(text); await reply('${id} ' + ctx.secrets.get('API_KEY')); } });
      ctx.commands.register({ name: 'fetch', run: (url) => ctx.fetch(url) });
    }`,
  });

  test('reply with secrets masked, and leave a row without their text', async () => {
    const { host, install } = await openHost();
    await install(commandPlugin('demo'));
    await host.secrets.set('demo', 'API_KEY', SECRET);
    expect(await host.commands.run('/REPEAT', ' 123456 ')).toEqual({ ok: true, replies: ['123456', 'demo [secret]'] });
    const calls = await host.calls.list();
    expect(calls).toMatchObject([{ tool: '/repeat', status: 'succeeded' }]);
    expect(JSON.stringify(calls)).not.toContain('123456');
  });

  test('say why they did not run', async () => {
    const { host, install } = await openHost();
    const { url } = await serve((_, response) => response.end());
    const errorFrom = async (name: string, text?: string) => ((await host.commands.run(name, text)) as any).error;
    await install(commandPlugin('demo'));
    expect((await errorFrom('nothing')).hint).toContain('/repeat');
    expect((await errorFrom('unwritten')).message).toContain('does not register');
    expect((await errorFrom('fetch', url)).hint).toContain('ctx.fetch never reaches');
    await install(commandPlugin('other'));
    expect((await errorFrom('repeat')).hint).toContain('/demo:repeat or /other:repeat');
    await host.plugins.disable('demo');
    expect((await errorFrom('demo:repeat')).code).toBe('PLUGIN_DISABLED');
    expect(await host.commands.run('repeat', 'hi')).toMatchObject({ replies: ['hi', 'other undefined'] });
  });
});

test('the published server-everything runs from a manifest alone, its image tool included', async () => {
  const path = (relative: string) => realpathSync(fileURLToPath(new URL(relative, import.meta.url)));
  const args = [path('../node_modules/@modelcontextprotocol/server-everything/dist/index.js')];
  const manifest = mosaelManifest({
    runtime: { kind: 'mcp', transport: 'stdio', command: 'node', args },
    permissions: [],
  });
  const { host, call } = await openHost();
  await host.plugins.install(tempDir({ 'mosael.plugin.json': manifest }), { start: false });
  await host.plugins.grant('demo', { read: [path('../../../node_modules')] });
  expect(await call('demo__get-sum', { a: 2, b: 3 })).toMatchObject({ text: expect.stringContaining('5') });
  expect(await call('demo__get-tiny-image')).toMatchObject({ images: [{ mimeType: 'image/png' }] });
  expect(errorOf(await call('demo__get-sum', { a: 'two' })).code).toBe('INPUT_INVALID');
});
