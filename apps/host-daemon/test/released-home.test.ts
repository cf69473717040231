import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { systemClock } from '@plugyard/core';
import { connect } from '@plugyard/host-daemon/client';
import { expect, test } from 'vitest';
import { dataOf, modulePlugin, SETTINGS } from '../../../packages/host/test/sample-plugins.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { tempDir } from '../../../test/support/files.ts';
import { OWNER } from '../../../test/support/host.ts';
import { lacksJail } from '../../../test/support/programs.ts';
import { openTerminal, playChannel } from './chats.ts';
import { serveModel } from './model.ts';

// A build of 111d069 wrote this home at /srv/plugyard, through its API. It is never written again: a later release adds
// one of its own. Its key and tokens guard nothing else.
const HOME = join(import.meta.dirname, 'fixtures/first-release-home.tar.gz');
const WRITTEN_AT = Date.parse('2027-01-04T15:36:00Z');
const EDITOR_TOKEN = 'pyd_b72fXaRcD8knCUFtUEDwmSIiPiQVN8Bp';

test.skipIf(await lacksJail())(
  'a home of the first release opens with all that was in it',
  { timeout: 120_000 },
  async () => {
    const home = tempDir();
    execFileSync('tar', ['xzf', HOME, '--no-same-owner', '-C', home]);
    const model = await serveModel(() => 'Miso, you said.');
    // The call-back must still lie ahead.
    const elapsed = Date.now() - WRITTEN_AT;
    const clock = { ...systemClock, now: () => Date.now() - elapsed };
    const { url, post } = await openDaemon({ home, env: model.env, clock, token: undefined });
    const api = await connect({ url, token: readFileSync(join(home, 'token'), 'utf8').trim() });
    const call = async (name: string) => dataOf(await api.tools.call(name, {}, OWNER));

    const sound = ['key', 'store', 'packages', 'assets'].map((name) => expect.objectContaining({ name, status: 'ok' }));
    expect((await api.doctor()).checks).toEqual(expect.arrayContaining(sound));
    expect((await api.plugins.list()).map(({ id }) => id)).toEqual([
      'demo',
      'drive',
      'fetcher',
      'phone',
      'weather',
      'weather@work',
    ]);

    // Logs.
    const calls = (await api.calls.list({ limit: 100 })).reverse();
    expect(calls[0]).toMatchObject({ tool: 'weather__about', status: 'succeeded', output: { version: '2.0.0' } });
    expect(calls).toContainEqual(expect.objectContaining({ caller: 'editor', status: 'denied' }));
    expect(await api.plugins.logs('weather')).toContainEqual(expect.objectContaining({ message: 'using [secret]' }));
    expect((await api.plugins.info('fetcher')).refusals).toMatchObject([
      { message: expect.stringContaining('127.0.0.1') },
    ]);

    // What the owner chose.
    expect((await api.plugins.info('weather')).permissions.granted).toEqual([
      { kind: 'host', target: 'api.example.com' },
    ]);
    expect(await api.plugins.info('weather@work')).toMatchObject({ status: 'disabled' });
    expect(await api.tools.call('fetcher__about', {}, { role: 'agent' })).toMatchObject({ ok: false });
    expect(await api.sources.list()).toMatchObject([{ name: 'team', url: '/srv/src/index.json' }]);
    expect((await api.plugins.info('drive')).limits).toContainEqual(
      expect.objectContaining({ key: 'memoryLimitMb', value: 2048 }),
    );
    expect(await api.tokens.list()).toMatchObject([{ name: 'editor', readOnly: true }]);
    expect((await post('tools/list', {}, EDITOR_TOKEN)).status).toBe(200);

    // Settings, secrets and data, in both versions.
    // It gives its key in hex, which is masked only if it is the one that was saved.
    const key = '[secret]';
    expect(await call('weather__about')).toEqual({
      version: '2.0.0',
      settings: { unit: 'f', city: 'Tromsø' },
      key,
      calls: 3,
    });
    expect(await api.secrets.list('weather')).toMatchObject([
      { source: 'saved' },
      { name: 'FROM_ENV', source: 'dotenv' },
    ]);
    await api.plugins.rollback('weather');
    expect(await call('weather__about')).toMatchObject({ version: '1.0.0', settings: { units: 'celsius' } });
    // Its token was renewed once, and it is always allowed.
    expect(dataOf(await api.tools.call('drive__run', {}, { role: 'agent' }))).toEqual({ used: 2 });
    expect(await api.providers.list()).toContainEqual(
      expect.objectContaining({ id: 'grok', source: 'saved', baseUrl: 'http://localhost:11434/v1' }),
    );
    await api.providers.remove('grok');

    // Assets and workflow runs.
    const [asset] = await api.assets.list();
    expect([asset?.name, await text(await api.assets.read(asset?.id ?? ''))]).toEqual(['说明.txt', 'quiet words']);
    const [failed, done] = await api.workflows.runs();
    expect([failed?.status, done?.status]).toEqual(['failed', 'succeeded']);
    expect((await api.workflows.resume(failed?.id ?? '')).nodes.at(-1)).toMatchObject({ outputs: { text: '>abc' } });

    // Both chats go on where they were, and the call-back is still planned.
    await expect.poll(async () => (await api.plugins.info('phone')).status).toBe('running');
    const [terminal, phone] = [await openTerminal(api), playChannel(api)];
    await terminal.write('/calls');
    await terminal.reply('the dentist');
    await phone.write('What is my cat called?');
    await phone.reply('Miso, you said.');
    await terminal.write('What is my cat called?');
    await expect.poll(() => model.requests.length).toBe(2);
    for (const request of model.requests) expect(JSON.stringify(request.messages)).toContain('My cat is called Miso.');

    // A folder that waited for Scan, and the settings of a plugin that was uninstalled without a purge.
    expect(JSON.stringify(await api.plugins.scan())).toContain('dropped');
    await api.plugins.install(tempDir(modulePlugin('1.0.0', { id: 'gone', settings: SETTINGS[1] })));
    expect(await call('gone__about')).toMatchObject({ settings: { city: 'Lima' } });
  },
);
