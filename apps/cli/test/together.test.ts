import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  dataOf,
  modulePlugin,
  rotatingPlugin,
  SETTINGS,
  stepPlugin,
  THREE_STEPS,
} from '../../../packages/host/test/sample-plugins.ts';
import { openCli } from '../../../test/support/cli.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';

test('installs that start together in a new home all succeed, two of one plugin included', async () => {
  const { home, run, json } = openCli();
  const dirs = ['one', 'two', 'two'].map((id) => tempDir(modulePlugin('1.0.0', { id })));
  const results = await Promise.all(dirs.map((dir) => run('plugins', 'install', dir, '--yes')));
  expect(results).toMatchObject(Array(3).fill({ code: 0, stderr: '' }));
  expect(await json('call', 'two__about')).toMatchObject({ ok: true });
  await run('plugins', 'update');
  expect(readdirSync(join(home, 'packages'))).toHaveLength(2);
});

test("the command line and a running host keep each other's settings, and the host serves them", async () => {
  const { host, home, install, call } = await openHost();
  const { run } = openCli({ PLUGYARD_HOME: home });
  await install(modulePlugin('1.0.0', { settings: SETTINGS[2], permissions: { secrets: ['API_KEY', 'OTHER'] } }));
  await Promise.all([
    run('plugins', 'set', 'demo', 'city', 'Oslo'),
    run('secrets', 'set', 'demo', 'API_KEY', 'k'),
    run('secrets', 'set', 'demo', 'OTHER', 'o'),
    host.settings.set('demo', 'unit', 'f'),
  ]);
  expect(dataOf(await call('demo__about'))).toMatchObject({ settings: { city: 'Oslo', unit: 'f' }, key: '6b' });
  expect(dataOf(await call('demo__about', { tell: 'OTHER' }))).toEqual({ told: 'o' });
});

test('calls from several processes take turns with a single-use token', async () => {
  const { run, json } = openCli();
  await run('plugins', 'install', tempDir(rotatingPlugin()), '--yes');
  await run('secrets', 'set', 'demo', 'TOKEN', 'refresh-1');
  const results = await Promise.all([1, 2, 3].map(() => json('call', 'demo__run')));
  expect(results.map(({ data }) => data.used).sort((a, b) => a - b)).toEqual([1, 2, 3]);
  expect(await json('call', 'demo__run')).toMatchObject({ data: { used: 4 } });
});

test.each([
  ['SIGKILL', 'interrupted', null],
  ['SIGINT', 'cancelled', 130],
] as const)(
  'a workflow that %s stops is listed as %s, and resumes once told to repeat the cut node',
  async (signal, status, code) => {
    const { cwd, home, start, run, json } = openCli();
    const data = join(home, 'data/demo');
    const steps = () => existsSync(join(data, 'steps')) && readFileSync(join(data, 'steps'), 'utf8');
    await run('plugins', 'install', tempDir(stepPlugin()), '--yes');
    writeFiles(cwd, { 'steps.yaml': `\uFEFF${THREE_STEPS.replaceAll('\n', '\r\n')}` });
    writeFiles(data, { 'hold-b': '' });
    const child = start(['workflow', 'run', 'steps.yaml', 'start=#']);
    await expect.poll(steps).toBe('a b ');
    child.kill(signal);
    expect((await once(child, 'exit'))[0]).toBe(code);
    rmSync(join(data, 'hold-b'));

    const [stopped] = await json('workflow', 'runs');
    expect(stopped).toMatchObject({ status, finished: 1 });
    expect(await run('workflow', 'resume', stopped.id)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--repeat-interrupted'),
    });
    expect(await run('workflow', 'resume', stopped.id, '--repeat-interrupted')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('#abc'),
    });
    expect(steps()).toBe('a b b c ');
  },
);
