import { Readable } from 'node:stream';
import { connect } from '@plugyard/host-daemon/client';
import { describe, expect, test, vi } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { connectClient, mcpPlugin, PNG, receivedBy, WAYS } from './gateway-support.ts';
import { notes, SHOUT } from './plugins.ts';

const bytesOf = (content: string | Buffer) => Readable.from([Buffer.from(content)]);

describe.each(WAYS)('a client of SDK %s', (way) => {
  test('keeps the servers that it has used from being stopped as idle, until it leaves', async () => {
    const clock = fakeClock();
    const daemon = await openDaemon({ clock });
    for (const id of ['used', 'unused']) await daemon.install(mcpPlugin(id));
    await daemon.api.tools.call('unused__give');
    const { client, call } = await connectClient(way, daemon, { onToolsChanged() {} });
    await call('used__give');
    const statusesLater = async () => {
      clock.advance(11 * 60_000);
      return (await daemon.api.plugins.list()).map(({ id, status }) => `${id} ${status}`);
    };
    expect(await statusesLater()).toEqual(['unused ready', 'used running']);
    await client.close();
    await expect.poll(statusesLater).toEqual(['unused ready', 'used ready']);
  });

  test('lists and calls a plugin of each kind, and gets images, data, progress and files', async () => {
    const daemon = await openDaemon();
    for (const plugin of [notes(), SHOUT, mcpPlugin()]) await daemon.install(plugin);
    const { client, call } = await connectClient(way, daemon);

    const hints = (await client.listTools()).tools.map(({ name, annotations }) => [name, annotations?.readOnlyHint]);
    expect(Object.fromEntries(hints)).toMatchObject({
      notes__read: true,
      notes__write: false,
      shout__file: true,
      server__give: true,
    });
    expect((await call('notes__read')).structuredContent).toEqual({ version: '1.0.0', title: 'Notes', notes: '' });

    const content = [
      { type: 'text', text: 'Look' },
      { type: 'image', mimeType: 'image/png', data: PNG },
      { type: 'image', mimeType: 'image/gif', data: btoa('GIF89a'.repeat(50_000)) },
    ];
    const result = { content, structuredContent: { width: 1 } };
    expect(await call('server__give', { result })).toMatchObject(result);

    const { id } = await daemon.api.assets.addBytes(bytesOf('quiet'), { name: 'quiet.txt' });
    const link = (await call('shout__file', { asset_id: id })).content[1];
    expect(link).toMatchObject({ type: 'resource_link', name: 'loud.txt', mimeType: 'text/plain', size: 5 });
    expect((await client.readResource({ uri: link.uri })).contents).toEqual([
      { uri: link.uri, mimeType: 'text/plain', text: 'QUIET' },
    ]);

    const failed = await call('shout__file', { asset_id: 7 });
    expect(failed.isError).toBe(true);
    expect(failed.content[0].text).toMatch(/asset_id.*\nCorrect the input and call again/);

    const onprogress = vi.fn();
    const stop = new AbortController();
    const held = call('server__hold', {}, { onprogress, signal: stop.signal });
    await expect.poll(() => onprogress.mock.lastCall).toMatchObject([{ progress: 25, total: 100, message: 'Held' }]);
    stop.abort();
    await expect(held).rejects.toThrow(/abort/i);
    await expect.poll(() => receivedBy(daemon.api, 'notifications/cancelled')).toHaveLength(1);
  });

  test('hears of a change only when its own list has changed', async () => {
    const daemon = await openDaemon();
    await daemon.install(notes());
    const { token } = await daemon.api.tokens.create('reader', { readOnly: true });
    const [readerHeard, ownerHeard] = [vi.fn(), vi.fn()];
    const reader = await connectClient(way, daemon, { token, onToolsChanged: readerHeard });
    const owner = await connectClient(way, daemon, { onToolsChanged: ownerHeard });
    expect(await reader.names()).toEqual(['notes__read', 'notes__wait']);
    expect(await owner.names()).toHaveLength(3);

    await daemon.api.tools.set('notes__write', 'off');
    await expect.poll(() => ownerHeard.mock.calls).toHaveLength(1);
    await daemon.api.tools.set('notes__wait', 'off');
    await expect.poll(() => ownerHeard.mock.calls).toHaveLength(2);
    await expect.poll(() => readerHeard.mock.calls).not.toHaveLength(0);
    expect(await reader.names()).toEqual(['notes__read']);
    expect(readerHeard).toHaveBeenCalledOnce();
  });
});

describe.each(['1.x over HTTP', '2.x over HTTP'] as const)('odd tools, for a client of SDK %s', (way) => {
  test('never break the list, and can be called whatever their schemas', async () => {
    const daemon = await openDaemon();
    const object = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
    const odd = [
      { name: 'draft7', inputSchema: { ...object, $schema: 'http://json-schema.org/draft-07/schema#' } },
      { name: 'draft2020', inputSchema: { ...object, $schema: 'https://json-schema.org/draft/2020-12/schema' } },
      {
        name: 'defs',
        inputSchema: { ...object, properties: { n: { $ref: '#/$defs/n' } }, $defs: { n: { type: 'number' } } },
      },
      { name: 'one_of', inputSchema: { oneOf: [object, { required: ['m'] }] } },
      { name: 'booleans', inputSchema: { type: 'object', properties: { n: true, m: false }, required: ['n'] } },
      { name: 'header', inputSchema: { ...object, properties: { n: { type: 'number', 'x-mcp-header': 'no good' } } } },
      { name: 'untyped_output', outputSchema: { properties: {} } },
      { name: 'broken_output', outputSchema: { type: 'object', properties: { n: { $ref: '#/nowhere' } } } },
      { name: 'absent_output', outputSchema: object },
    ];
    await daemon.install(mcpPlugin('server', odd));
    const { client, names, call } = await connectClient(way, daemon);

    expect((await names()).slice(4)).toEqual(odd.map(({ name }) => `server__${name}`));
    for (const { name } of odd) {
      expect((await call(`server__${name}`, { n: 1 })).content[0]).toEqual({ type: 'text', text: name });
    }
    // The one schema that could be listed is withdrawn, now that its tool has given no structured result.
    expect((await client.listTools()).tools.filter((tool) => tool.outputSchema)).toEqual([]);
    expect(await call('server__absent_output', { n: 1 })).not.toHaveProperty('isError');
    expect((await call('server__defs', { n: 'one' })).isError).toBe(true);
  });

  test('give a result whose secret was masked, although it no longer fits the output schema', async () => {
    const daemon = await openDaemon();
    const outputSchema = { type: 'object', properties: { key: { type: 'string', pattern: '^sk-' } } };
    const instance = { credentials: [{ key: 'KEY', label: 'Key', required: false }] };
    await daemon.install(mcpPlugin('server', [{ name: 'key', outputSchema }], { instance }));
    await daemon.api.settings.set('server', 'KEY', 'sk-0123456789');
    const { names, call } = await connectClient(way, daemon);

    expect(await names()).toContain('server__key');
    const result = await call('server__key', { result: { structuredContent: { key: 'sk-0123456789' } } });
    expect(result.structuredContent.key).not.toContain('sk-');
  });
});

test('an image gets its true type, and one that models refuse still reaches the client', async () => {
  const daemon = await openDaemon();
  await daemon.install(mcpPlugin());
  const { call } = await connectClient('1.x over HTTP', daemon);
  const jpeg = Buffer.from('ffd8ffe0', 'hex').toString('base64');
  const content = [
    { type: 'text', text: 'Two' },
    { type: 'image', mimeType: 'image/png', data: jpeg },
    { type: 'image', mimeType: 'image/svg+xml', data: btoa('<svg/>') },
  ];
  expect((await call('server__give', { result: { content } })).content).toEqual([
    content[0],
    { type: 'image', mimeType: 'image/jpeg', data: jpeg },
    content[2],
  ]);
});

test.each([
  ['1.x over HTTP', 64],
  ['2.x over HTTP', 16],
  ['1.x over stdio', 40],
] as const)('names fit, differ and outlast a restart, for SDK %s and a limit of %i', async (way, limit) => {
  const long = ['a', 'b'].map((end) => `${'x'.repeat(64)}_${end}`);
  const query = { 'max-name-length': String(limit) };
  const first = await openDaemon();
  await first.install(
    mcpPlugin(
      'dev.example.notes',
      ['find', ...long].map((name) => ({ name })),
    ),
  );
  const names = await (await connectClient(way, first, { query })).names();
  expect(new Set(names).size).toBe(7);
  for (const name of names) expect(name).toMatch(new RegExp(`^[\\w-]{1,${limit}}$`));
  await first.daemon.close();

  const { call } = await connectClient(way, await openDaemon({ home: first.home }), { query });
  const answers = await Promise.all(names.slice(4).map(async (name) => (await call(name)).content[0].text));
  expect(answers).toEqual(['find', ...long]);
});

test('one plugin can be served under its own tool names, within what the token allows', async () => {
  const daemon = await openDaemon();
  for (const plugin of [notes(), mcpPlugin()]) await daemon.install(plugin);
  const query = { plugin: 'notes' };
  const one = await connectClient('2.x over HTTP', daemon, { query });
  expect(await one.names()).toEqual(['read', 'write', 'wait']);
  expect((await one.call('read')).structuredContent.title).toBe('Notes');
  await expect(one.call('server__give')).rejects.toMatchObject({ code: -32602 });

  const { token } = await daemon.api.tokens.create('other', { plugins: ['server'] });
  const other = await connectClient('2.x over HTTP', daemon, { query, token });
  expect(await other.names()).toEqual([]);
  await expect(other.call('read')).rejects.toMatchObject({ code: -32602 });
});

test('assets come in pages, and a limited token sees only its own', async () => {
  const daemon = await openDaemon();
  await daemon.install(SHOUT);
  const add = (content: string | Buffer, name: string) => daemon.api.assets.addBytes(bytesOf(content), { name });
  const { token } = await daemon.api.tokens.create('shouter', { plugins: ['shout'] });
  const limited = await connectClient('1.x over HTTP', daemon, { token });
  const latin1 = await add(Buffer.from('caf\xe9', 'latin1'), 'latin1.txt');
  await (await connect({ url: daemon.url, token })).assets.addBytes(bytesOf('.'), { name: 'own.txt' });
  const large = await add(Buffer.alloc(7_500_001), 'large.bin');
  for (let n = 0; n < 102; n++) await add('.', `${n}.txt`);
  const { client } = await connectClient('1.x over HTTP', daemon);

  const first = await client.listResources();
  const second = await client.listResources({ cursor: first.nextCursor });
  expect(first.resources).toHaveLength(100);
  expect(second.resources.map(({ name }) => name)).toEqual(['1.txt', '0.txt', 'large.bin', 'own.txt', 'latin1.txt']);
  expect(second.nextCursor).toBeUndefined();
  await expect(client.listResources({ cursor: 'asset_gone' })).rejects.toThrow(/cursor/);

  const uri = `plugyard://assets/${latin1.id}`;
  expect((await client.readResource({ uri })).contents).toMatchObject([{ blob: 'Y2Fm6Q==' }]);
  await expect(client.readResource({ uri: `plugyard://assets/${large.id}` })).rejects.toThrow(/assets export/);
  expect((await limited.client.listResources()).resources).toMatchObject([{ name: 'own.txt' }]);
  await expect(limited.client.readResource({ uri })).rejects.toThrow(/not found/);
});
