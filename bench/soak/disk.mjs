// Backups of a busy home, a plugin that fills the disk, and power cuts.
import assert from 'node:assert/strict';
import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { mountSmallDisk } from '../../scripts/small-disk.mjs';
import { echoModule, echoServer, mercuryManifest } from '../support/echo-plugins.mjs';
import { execute } from '../support/measure.mjs';
import { offender } from '../support/offenders.mjs';
import { CLI, folder, hostWith, serve } from '../support/setup.mjs';
import { eventually } from './observe.mjs';

export async function run({ isShort }) {
  const rounds = isShort ? 2 : 20;
  await backUpWhileBusy(rounds);
  await fillTheDisk();
  // Only root can mount an image.
  const canCut = process.getuid() === 0 && (await execute('losetup', ['--find']).catch(() => false));
  if (canCut) await cutThePower(rounds);
  return `${rounds} backups of a busy home restored whole, and a full disk was freed. ${canCut ? `${rounds} power cuts each left one whole version.` : 'Power cuts need root and a loop device, and were not tried.'}`;
}

async function assertSound(checkup) {
  const failed = (await checkup).checks.filter(({ status }) => status === 'failed');
  assert.deepEqual(
    failed.filter(({ name }) => /store|packages|assets/.test(name)),
    [],
  );
}

function setVersion(dir, version) {
  const manifest = mercuryManifest('module', { kind: 'in-process', entry: 'index.mjs', version });
  writeFileSync(join(dir, 'mercury-plugin.json'), JSON.stringify(manifest));
}

async function backUpWhileBusy(rounds) {
  const dir = echoModule();
  const { host, call } = await hostWith([dir, echoServer()]);
  let [isBusy, count] = [true, 0];
  const assets = [];
  const jobs = [
    () => call('server__echo', { text: 'hello' }),
    () => (setVersion(dir, `1.0.${++count}`), host.plugins.update('module')),
    async () => {
      assets.push(await host.assets.addBytes(Readable.from([Buffer.from('bytes')]), { name: 'a.txt' }));
      if (assets.length > 20) await host.assets.remove(assets.shift().id);
    },
  ].map(async (job) => {
    // oxlint-disable-next-line no-unmodified-loop-condition -- The end of the trial clears it.
    while (isBusy) await job();
  });
  try {
    for (let round = 0; round < rounds; round++) {
      const { path, warnings } = await host.backups.save(join(folder(), 'home.tgz'));
      assert.deepEqual(warnings, []);
      const restored = await hostWith([]);
      await restored.host.backups.restore(path);
      await assertSound(restored.host.doctor());
      await restored.call('module__echo', { text: 'hello' });
      for (const { id } of await restored.host.assets.list())
        assert.equal(await text(await restored.host.assets.read(id)), 'bytes');
      await restored.host.close();
    }
  } finally {
    isBusy = false;
    await Promise.all(jobs).finally(() => host.close());
  }
}

/** Gives a function that runs a command on `home` after `prefix`, and resolves with its JSON even if it fails. */
function commandsIn(home, prefix) {
  const env = { ...process.env, PLUGYARD_HOME: home };
  const command = ['-c', '"$@"; true', 'sh', ...prefix, process.execPath, CLI];
  return async (...args) => JSON.parse(await execute('sh', [...command, ...args, '--json'], { env }));
}

async function fillTheDisk() {
  const home = folder();
  const disk = await mountSmallDisk(home, 100);
  const plugyard = commandsIn(home, disk.prefix);
  const daemon = await serve(home, { prefix: disk.prefix, flags: ['--log-level', 'silent'] });
  try {
    for (const dir of [offender(), echoServer()]) await plugyard('plugins', 'install', dir, '--yes');
    await plugyard('call', 'offender__echo', 'text=sleep 1; while :; do cat /dev/zero >> ~/junk 2>&-; done');
    await eventually(async () => {
      const check = (await plugyard('doctor')).checks.find(({ name }) => name === 'disk');
      assert.equal(check.remedy?.plugin, 'offender');
    });
    assert.equal((await plugyard('call', 'server__echo', 'text=still here')).text, 'still here');
    assert.equal((await plugyard('plugins', 'disable', 'offender')).status, 'disabled');
    assert.equal((await plugyard('plugins', 'uninstall', 'offender', '--purge', '--yes')).purged, true);
    await assertSound(plugyard('doctor'));
  } finally {
    await daemon.stop();
    disk.close();
  }
}

/** A copy of a mounted image holds only what has reached the device, as a disk does after a power cut. */
async function cutThePower(rounds) {
  const [work, dir] = [folder({ 'disk.img': '' }), echoModule()];
  const [image, copy, mount] = ['disk.img', 'cut.img', 'mount'].map((name) => join(work, name));
  mkdirSync(mount);
  truncateSync(image, 64e6);
  await execute('mkfs.ext4', ['-q', image]);
  const on = (file, afterwards = 'true') => {
    const script = `mount -o loop "$0" ${mount} && "$@"; ${afterwards}; umount ${mount}`;
    return commandsIn(join(mount, 'home'), ['unshare', '--mount', 'sh', '-c', script, file]);
  };
  await on(image)('plugins', 'install', dir, '--yes');
  for (let round = 1; round <= rounds; round++) {
    setVersion(dir, `1.0.${round}`);
    await on(image, `cp ${image} ${copy}`)('plugins', 'update', 'module');
    await assertSound(on(copy)('doctor'));
    assert.equal((await on(copy)('plugins', 'info', 'module')).version, `1.0.${round}`);
  }
}
