import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { writeFiles } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { dataOf, filesHolding, rotatingPlugin } from './sample-plugins.ts';

async function withToken(options = {}) {
  const opened = await openHost(options);
  await opened.install(rotatingPlugin());
  await opened.host.secrets.set('demo', 'TOKEN', 'refresh-1');
  return { ...opened, run: async (input = {}) => dataOf(await opened.call('demo__run', input)) };
}

test('credentials are sealed and config is saved, and no caller, log or file has the new token', async () => {
  const { host, home, call, run } = await withToken();
  const result = await call('demo__run', { state: { PORT: 8080 } });
  expect(await run()).toEqual({ used: 2, port: '8080' });
  expect(await host.settings.list('demo')).toContainEqual(expect.objectContaining({ key: 'PORT', value: 8080 }));
  expect(JSON.stringify([result, await host.calls.list(), await host.plugins.logs('demo')])).not.toContain('refresh-');
  await host.close();
  expect(filesHolding(home, 'refresh-2')).toEqual([]);
});

test('an undeclared key fails the call, and nothing is saved', async () => {
  const { call, run } = await withToken();
  expect(await call('demo__run', { state: { PORT: 1, STRAY: 'x' } })).toMatchObject({
    error: { code: 'REPLY_INVALID' },
  });
  expect(await run()).toEqual({ used: 1 });
});

test.each([
  ['the tool fails', { reply: { ok: false, error: 'No.' } }],
  ['its download is refused', { reply: { output: { artifact: { url: 'https://drive.example/f' } } } }],
])('state is saved when %s', async (_, input) => {
  const { call, run } = await withToken({ network: { resolve: async () => [] } });
  expect(await call('demo__run', input)).toMatchObject({ ok: false });
  expect(await run()).toEqual({ used: 2 });
});

test('calls that start together take turns with a single-use token', async () => {
  const { run } = await withToken({ clock: fakeClock() });
  const results = await Promise.all([run(), run(), run()]);
  expect(results.map(({ used }) => used).sort((a, b) => a - b)).toEqual([1, 2, 3]);
  expect(await run()).toEqual({ used: 4 });
});

test('a long call stops blocking after 5 s, and cannot put back a stale token', async () => {
  const clock = fakeClock();
  const { home, run } = await withToken({ clock });
  const upload = run({ hold: true });
  await expect.poll(() => existsSync(join(home, 'data/demo/held'))).toBe(true);
  const listing = run();
  clock.advance(5000);
  expect([await listing, await run()]).toEqual([{ used: 1 }, { used: 2 }]);
  writeFiles(home, { 'data/demo/go': '' });
  await upload;
  expect(await run()).toEqual({ used: 3 });
});
