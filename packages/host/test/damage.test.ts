import { mkdirSync, readdirSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { dataOf, modulePlugin } from './sample-plugins.ts';

test('doctor finds files that differ from their digest, and the update that it names repairs them', async () => {
  const { host, home, call } = await openHost();
  const check = async () => (await host.doctor()).checks.find(({ name }) => name === 'packages');
  const folderOf = (version: string) =>
    join(home, 'packages', readdirSync(join(home, 'packages')).find((name) => name.includes(version)) ?? '');
  const dir = tempDir(modulePlugin('1.0.0'));
  symlinkSync('index.mjs', join(dir, 'link.mjs'));
  await host.plugins.install(dir);
  writeFiles(dir, modulePlugin('2.0.0'));
  await host.plugins.update('demo');
  writeFiles(folderOf('2.0.0'), { '__pycache__/a.pyc': '' });
  expect(await check()).toMatchObject({ status: 'ok' });

  for (const version of ['1.0.0', '2.0.0']) truncateSync(join(folderOf(version), 'index.mjs'));
  expect(await check()).toMatchObject({ status: 'failed', remedy: { action: 'update', plugin: 'demo' } });
  expect(await host.plugins.update('demo')).toMatchObject({ version: '2.0.0' });
  expect(dataOf(await call('demo__about'))).toMatchObject({ version: '2.0.0' });
  expect(await host.plugins.update('demo')).toBeNull();

  expect(await check()).toMatchObject({ status: 'warning', detail: expect.stringContaining('demo 1.0.0') });
  await expect(host.plugins.rollback('demo')).rejects.toMatchObject({ code: 'CHECKSUM_MISMATCH' });
});

test('the asset file that a killed host had not listed yet is removed, and a cut one is reported', async () => {
  const { host, home } = await openHost();
  const { id } = await host.assets.add(join(tempDir({ 'a.txt': 'a' }), 'a.txt'));
  writeFiles(home, { 'assets/asset_0123456789abcdef': 'unlisted' });
  mkdirSync(join(home, 'tmp/host-killed'));
  await openHost({ home });
  expect(readdirSync(join(home, 'assets'))).toEqual([id]);

  truncateSync(join(home, 'assets', id));
  expect((await host.doctor()).checks).toContainEqual(
    expect.objectContaining({ name: 'assets', status: 'failed', detail: expect.stringContaining(id) }),
  );
});
