import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Launch } from '@plugyard/core';
import { openLaunch } from '@plugyard/launch';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { serve } from '../../../test/support/loopback.ts';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';
import { lacks } from '../../../test/support/programs.ts';

const env = { PATH: process.env.PATH, HOST_ONLY: 'private' };
const modulePlugin = (fields = {}) => tempDir({ 'mercury-plugin.json': mercuryManifest(fields), 'index.mjs': '' });

async function runShell({ sandbox, packageDir, env }: Launch, script: string) {
  return text((await sandbox.spawn({ command: 'sh', args: ['-c', script], cwd: packageDir, env })).stdout);
}

test('a plugin gets its settings, their defaults and its secrets, and no other variable of ours', async () => {
  const instance = { config: [{ key: 'region', default: 'us' }, { key: 'bucket' }], credentials: [{ key: 'TOKEN' }] };
  const dir = tempDir({ 'mosael.plugin.json': mosaelManifest({ instance }), 'main.py': '' });
  await using launch = await openLaunch(dir, {
    env,
    unconfined: true,
    settings: { bucket: 'b' },
    secrets: { TOKEN: 't' },
  });

  expect(launch.env).toMatchObject({ REGION: 'us', BUCKET: 'b', TOKEN: 't', MOSAEL_PLUGIN_DATA_DIR: launch.dataDir });
  expect(launch.env).not.toHaveProperty('HOST_ONLY');
});

test.skipIf(lacks('bwrap'))('it is jailed unless told otherwise', async () => {
  const outside = join(tempDir({ 'note.txt': 'seen' }), 'note.txt');
  await using jailed = await openLaunch(modulePlugin(), { env });
  await using free = await openLaunch(modulePlugin(), { env, unconfined: true });

  expect(await runShell(jailed, `cat '${outside}' || printf hidden`)).toBe('hidden');
  expect(await runShell(free, `cat '${outside}' || printf hidden`)).toBe('seen');
});

test('without a jail it refuses, and names the way out', async () => {
  await expect(openLaunch(modulePlugin(), { env: { PATH: tempDir() } })).rejects.toMatchObject({
    code: 'SANDBOX_UNAVAILABLE',
    hint: expect.stringContaining('unconfined: true'),
  });
});

test.skipIf(lacks('bwrap'))(
  "a local address is reached only when granted, and never through a module's fetch",
  async () => {
    const { url, port } = await serve((_request, response) => response.end('hello'));
    await using plain = await openLaunch(modulePlugin(), { env });
    await using granted = await openLaunch(modulePlugin(), { env, granted: [`127.0.0.1:${port}`] });
    const get = async ({ sandbox, packageDir: cwd, env }: Launch) => {
      const args = ['-e', `fetch('${url}').then((r) => r.text(), () => 'refused').then(console.log)`];
      return text((await sandbox.spawn({ command: process.execPath, args, cwd, env })).stdout);
    };

    expect([await get(plain), await get(granted)]).toEqual(['refused\n', 'hello\n']);
    for (const { fetch } of [plain, granted])
      await expect(fetch(url)).rejects.toMatchObject({ code: 'NETWORK_REFUSED' });
  },
);

test('closing ends its processes and removes its own folders, but not a data folder that it was given', async () => {
  const dataDir = join(tempDir(), 'data');
  const launch = await openLaunch(modulePlugin(), { env, unconfined: true, dataDir });
  const child = await launch.sandbox.spawn({ command: 'sleep', args: ['600'], cwd: dataDir, env: launch.env });
  await launch.close();

  expect((await child.exited).signal).toBe('SIGKILL');
  expect([existsSync(launch.scratchDir), existsSync(dataDir)]).toEqual([false, true]);
});

test('a plugin for another host is refused', async () => {
  const dir = modulePlugin({ engines: { mercury: '>=9.0.0' } });
  await expect(openLaunch(dir, { env, unconfined: true })).rejects.toMatchObject({ code: 'INCOMPATIBLE' });
});
