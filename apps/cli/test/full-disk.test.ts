import { appendFileSync, existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { modulePlugin, rotatingPlugin } from '../../../packages/host/test/sample-plugins.ts';
import { mountSmallDisk } from '../../../scripts/small-disk.mjs';
import { openCli, startServing } from '../../../test/support/cli.ts';
import { tempDir } from '../../../test/support/files.ts';
import { lacksJail } from '../../../test/support/programs.ts';

const skip = await lacksJail();

/** A home on a disk of its own, with the plugin `hog`, whose data folder `fill` fills to the last byte. */
async function openSmallHome() {
  const dir = tempDir();
  const disk = await mountSmallDisk(dir, 40);
  onTestFinished(disk.close);
  const cli = openCli({ PLUGYARD_HOME: dir }, disk.prefix);
  await cli.run('plugins', 'install', tempDir(modulePlugin('1.0.0', { id: 'hog' })), '--yes');
  const fill = () =>
    expect(() => appendFileSync(join(disk.outside, 'data/hog/junk'), Buffer.alloc(50e6))).toThrow(/ENOSPC/);
  return { ...cli, cli, disk, fill };
}

test.skipIf(skip)('with no daemon, the owner sees who filled the disk, turns it off and removes it', async () => {
  const { json, disk, fill } = await openSmallHome();
  fill();
  expect((await json('doctor')).checks).toContainEqual(
    expect.objectContaining({
      name: 'disk',
      status: 'failed',
      remedy: { action: 'uninstall', plugin: 'hog', purge: true },
    }),
  );
  fill();
  expect(await json('plugins', 'disable', 'hog')).toMatchObject({ status: 'disabled' });
  fill();
  expect(await json('plugins', 'uninstall', 'hog', '--purge', '--yes')).toEqual({ id: 'hog', purged: true });
  expect(await json('plugins', 'list')).toEqual([]);
  expect(statSync(join(disk.outside, 'reserve')).size).toBe(4e6);
});

test.skipIf(skip)('a token that is renewed while another plugin fills the disk is kept', async () => {
  const { cli, json, run, disk, fill } = await openSmallHome();
  await startServing(cli);
  await run('plugins', 'install', tempDir(rotatingPlugin()), '--yes');
  await run('secrets', 'set', 'demo', 'TOKEN', 'refresh-1');
  writeFileSync(join(disk.outside, 'data/hog/junk'), '');
  const renewal = json('call', 'demo__run', 'hold:=true');
  await expect.poll(() => existsSync(join(disk.outside, 'data/demo/held')), { timeout: 20_000 }).toBe(true);
  fill();
  writeFileSync(join(disk.outside, 'data/demo/go'), '');
  expect(await renewal).toMatchObject({ data: { used: 1 } });

  fill();
  expect(await json('plugins', 'uninstall', 'hog', '--purge', '--yes')).toEqual({ id: 'hog', purged: true });
  expect(await json('call', 'demo__run')).toMatchObject({ data: { used: 2 } });
});

test.skipIf(skip)('a full home with no reserve left, and a read-only one, say so', async () => {
  const { json, home, disk, fill } = await openSmallHome();
  rmSync(join(disk.outside, 'reserve'));
  fill();
  expect(await json('plugins', 'list')).toMatchObject({
    error: { code: 'DISK_FULL', hint: expect.stringContaining(join(home, 'data')) },
  });
  disk.makeReadOnly();
  expect(await json('plugins', 'list')).toMatchObject({
    error: { code: 'NOT_ALLOWED', message: expect.stringContaining('is read-only') },
  });
});
