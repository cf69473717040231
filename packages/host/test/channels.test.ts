import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ChannelRun } from '@plugyard/host';
import { expect, test, vi } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { openHost, TEST_ENV } from '../../../test/support/host.ts';
import { mercuryManifest } from '../../../test/support/manifests.ts';

const PHONE = {
  'mercury-plugin.json': mercuryManifest({
    engines: { mercury: '>=1.4.0', pluginApi: '^1.1.0' },
    server: { command: 'node', args: ['server.mjs'] },
    contributes: { channel: { type: 'whatsapp' }, tools: [{ name: 'receive', description: 'Gets a message.' }] },
    settings: { version: 1, fields: { owner: { type: 'string' }, members: { type: 'string' } } },
  }),
  'server.mjs': `
    import { readFileSync } from 'node:fs';
    import { createInterface } from 'node:readline';
    const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
    const methods = {
      initialize: () => ({}),
      'tools/list': () => ({ tools: [{ name: 'receive' }] }),
      'tools/call': ({ arguments: params }) => (send({ method: 'mercury/channel/message', params }), { content: [] }),
      'mercury/channel/sendFile': ({ path }) => ({ id: readFileSync(path, 'utf8') }),
    };
    createInterface({ input: process.stdin }).on('line', (line) => {
      const { id, method, params } = JSON.parse(line);
      if (id) send({ id, result: methods[method](params) });
    });`,
};

test('messages that arrive while one command has the channel are kept for the program that answers them', async () => {
  const once = await openHost();
  await once.install(PHONE);
  for (const text of ['first', 'second']) await once.call('demo__receive', { text });
  const stored = once.host.records('kept:demo').list('');
  expect([stored.length, JSON.stringify(stored).includes('first')]).toEqual([2, false]);
  await once.host.close();

  for (const expected of [['first', 'second'], []]) {
    const { host } = await openHost({ home: once.home });
    const heard: unknown[] = [];
    const started = new Promise<ChannelRun>((resolve) => host.serveChannels(resolve));
    await host.start();
    (await started).peer.listen((_, { text }) => heard.push(text));
    expect(heard).toEqual(expected);
    await host.close();
  }
});

test('a channel runs in one process only, and a host that stays up takes it over when it is free', async () => {
  const first = await openHost();
  await first.install(PHONE);
  const clock = fakeClock();
  const second = await openHost({ home: first.home, clock });
  const runs: ChannelRun[] = [];
  second.host.serveChannels((run) => runs.push(run));
  expect(await second.call('demo__receive')).toMatchObject({ error: { code: 'BUSY' } });
  await second.host.start();
  await vi.waitFor(() => expect(clock.pending()).not.toEqual([]), 20_000);
  expect(runs).toEqual([]);
  await first.host.close();
  clock.advance(60_000);
  await vi.waitFor(() => expect(runs).toHaveLength(1), 20_000);
});

test('who may talk changes without a restart, and the plugin can read what is put in its outbox', async () => {
  const { host, install } = await openHost();
  await install(PHONE);
  const runs: ChannelRun[] = [];
  host.serveChannels((run) => runs.push(run));
  await host.settings.set('demo', 'members', '+15550100002');
  await host.config.set('timeZone', 'Europe/Oslo');
  expect(runs.map((run) => run.settings())).toEqual([{ members: '+15550100002' }]);

  const path = join(runs[0]!.outboxDir, 'a.txt');
  writeFileSync(path, 'read');
  expect(await runs[0]!.peer.request('mercury/channel/sendFile', { path }, { timeoutMs: 20_000 })).toEqual({
    id: 'read',
  });
  await host.settings.set('demo', 'owner', '+15550100001');
  expect(runs).toHaveLength(2);
});

test("a purge takes the records that are kept in an instance's name", async () => {
  const { host, install } = await openHost();
  await install(PHONE);
  for (const space of ['agent:demo', 'agent:demo2', 'demo']) host.records(space).write({ key: 1 });
  await host.plugins.uninstall('demo', { purge: true });
  expect(['agent:demo', 'agent:demo2', 'demo'].map((space) => host.records(space).get('key'))).toEqual([
    undefined,
    1,
    1,
  ]);
});

test('the agent is given the provider that serves the chosen model first, and a time zone must exist', async () => {
  const { host } = await openHost({ env: { ...TEST_ENV, OPENAI_API_KEY: 'one', XAI_API_KEY: 'two' } });
  expect(await host.providerAccess()).toMatchObject([{ apiKey: 'one' }, { apiKey: 'two' }]);
  await host.config.set('model', 'grok-4.3');
  expect((await host.providerAccess()).map(({ id, model }) => [id, model])).toEqual([
    ['grok', 'grok-4.3'],
    ['openai', undefined],
  ]);
  await expect(host.config.set('timeZone', 'Mars/Base')).rejects.toMatchObject({ code: 'SETTING_INVALID' });
});
