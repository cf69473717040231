import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { checkBackup, type Host } from '@plugyard/host';
import { readTarEntries, type TarEntry, writeTar } from '@plugyard/packer/tar';
import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { openHost, TEST_ENV } from '../../../test/support/host.ts';
import { dataOf, modulePlugin, SETTINGS } from './sample-plugins.ts';

const at = (version: 1 | 2) =>
  modulePlugin(`${version}.0.0`, { settings: SETTINGS[version], permissions: { secrets: ['API_KEY'] } });
const addAsset = (host: Host, bytes: Buffer) => host.assets.addBytes(Readable.from([bytes]), { name: 'a.bin' });
const newFile = () => join(tempDir(), 'backup.tgz');

test('a home comes back whole at another path, and its secrets open with the exported key', async () => {
  const old = await openHost();
  writeFiles(old.home, { '.env': 'OTHER=dotenv-canary', 'plugins/demo/.env': 'OTHER=dotenv-canary' });
  writeFiles(join(old.home, 'plugins/demo'), at(1));
  await old.host.plugins.install(join(old.home, 'plugins/demo'));
  await old.host.settings.set('demo', 'units', 'celsius');
  await old.host.secrets.set('demo', 'API_KEY', 'secret-canary');
  writeFiles(join(old.home, 'plugins/demo'), at(2));
  await old.host.plugins.update('demo');
  const before = dataOf(await old.call('demo__about'));
  const asset = await addAsset(old.host, Buffer.from('bytes'));
  const longName = `data/demo/${'深/'.repeat(60)}a b\n.txt`;
  writeFiles(old.home, {
    [longName]: 'deep',
    'data/demo/tool': '',
    'cache/demo/.config/a': 'kept',
    'cache/demo/.npm/a': '',
  });
  chmodSync(join(old.home, 'data/demo/tool'), 0o700);
  symlinkSync(join(old.home, 'secrets.key'), join(old.home, 'data/demo/link'));
  execFileSync('mkfifo', [join(old.home, 'data/demo/pipe')]);

  const saved = await old.host.backups.save(newFile());
  const key = await old.host.secrets.exportKey();
  expect(saved.warnings).toMatchObject([{ path: '.env' }]);
  expect(statSync(saved.path).mode & 0o777).toBe(0o600);
  const unpacked = gunzipSync(readFileSync(saved.path));
  expect([key, 'secret-canary', 'dotenv-canary'].filter((secret) => unpacked.includes(secret))).toEqual([]);
  expect(execFileSync('tar', ['tzf', saved.path], { encoding: 'utf8' })).toContain(`assets/${asset.id}\n`);
  await expect(old.host.backups.save(saved.path)).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
  await expect(old.host.backups.restore(saved.path)).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });

  const keyless = await openHost();
  expect(await keyless.host.backups.restore(saved.path)).toMatchObject({
    instances: ['demo'],
    assets: 1,
    needsKey: true,
  });
  expect(await keyless.call('demo__about')).toMatchObject({ error: { code: 'KEY_UNAVAILABLE' } });

  const { host, home, call } = await openHost({ home: keyless.home, env: { ...TEST_ENV, PLUGYARD_SECRETS_KEY: key } });
  expect(dataOf(await call('demo__about'))).toEqual({ ...before, calls: 2 });
  expect(await text(await host.assets.read(asset.id))).toBe('bytes');
  expect(readFileSync(join(home, longName), 'utf8')).toBe('deep');
  expect(statSync(join(home, 'data/demo/tool')).mode & 0o777).toBe(0o700);
  expect(readlinkSync(join(home, 'data/demo/link'))).toBe(join(old.home, 'secrets.key'));
  expect(['.config/a', '.npm'].filter((path) => existsSync(join(home, 'cache/demo', path)))).toEqual(['.config/a']);
  expect((await host.plugins.info('demo')).origin.ref).toBe(join(home, 'plugins/demo'));
  expect((await host.doctor()).checks).toContainEqual(expect.objectContaining({ name: 'packages', status: 'ok' }));
  await host.plugins.rollback('demo');
  expect(dataOf(await call('demo__about'))).toMatchObject({ version: '1.0.0', settings: { units: 'celsius' } });
});

test('what is deleted during a backup is still in it, and leaves the disk afterwards', async () => {
  const { host, home, install } = await openHost();
  await install(modulePlugin());
  // More than the stream reads ahead, so that it stands still in the data folder.
  writeFiles(home, { 'data/demo/large': randomBytes(12e6) });
  const asset = await addAsset(host, Buffer.from('bytes'));
  const stream = (await host.backups.read())[Symbol.asyncIterator]();
  const head = [(await stream.next()).value, (await stream.next()).value];

  await host.assets.remove(asset.id);
  await host.plugins.uninstall('demo', { purge: true });
  const file = newFile();
  writeFileSync(file, Buffer.concat([...head, await buffer({ [Symbol.asyncIterator]: () => stream })]));
  expect([...readdirSync(join(home, 'assets')), ...readdirSync(join(home, 'packages'))]).toEqual([]);

  await host.backups.restore(file);
  expect(await text(await host.assets.read(asset.id))).toBe('bytes');
  expect((await host.doctor()).checks).toContainEqual(expect.objectContaining({ name: 'packages', status: 'ok' }));
});

test('a cancelled backup leaves no file, and holds nothing back', async () => {
  const { host, home } = await openHost();
  const asset = await addAsset(host, randomBytes(12e6));
  const [dir, cancel] = [tempDir(), new AbortController()];
  const saving = host.backups.save(join(dir, 'a.tgz'), { signal: cancel.signal, onProgress: () => cancel.abort() });
  await expect(saving).rejects.toMatchObject({ code: 'CANCELLED' });
  expect(readdirSync(dir)).toEqual([]);
  for await (const chunk of await host.backups.read()) if (chunk.length > 100) break;
  await host.assets.remove(asset.id);
  expect(readdirSync(join(home, 'assets'))).toEqual([]);
});

test('files that a plugin changes together are backed up together', async () => {
  const { host, home, install } = await openHost();
  await install(modulePlugin());
  // The files between the two make the copy yield to the writer below.
  const between = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`m${index}`, '']));
  writeFiles(join(home, 'data/demo'), { a: '0', ...between, z: '0' });
  const isCopying = () =>
    readdirSync(join(home, 'tmp'), { recursive: true, encoding: 'utf8' }).some((path) => /backup-\w+\/0$/.test(path));
  const saving = host.backups.save(newFile());
  while (!isCopying()) await new Promise(setImmediate);
  writeFiles(join(home, 'data/demo'), { a: 'one', z: 'one' });

  const { path, warnings } = await saving;
  expect(warnings).toEqual([]);
  expect(execFileSync('tar', ['xzOf', path, 'data/demo/a', 'data/demo/z'], { encoding: 'utf8' })).toBe('oneone');
});

test('a damaged, newer or foreign backup is refused, and the home stays empty', async () => {
  const source = await openHost();
  await source.install(modulePlugin());
  const good = await buffer(await source.host.backups.read());
  const entries: TarEntry[] = [];
  for await (const entry of readTarEntries(Readable.from([good]), { isGzip: true })) {
    const content = await buffer(Readable.from(entry.read()));
    entries.push({ ...entry, read: () => [content] });
  }
  const file = (name: string, content: string, fields: Partial<TarEntry> = {}): TarEntry => ({
    name,
    type: 'file',
    size: content.length,
    mode: 0o600,
    mtime: new Date(),
    read: () => [Buffer.from(content)],
    ...fields,
  });
  const outside = tempDir();
  const link = (name: string) => file(name, '', { type: 'symlink', linkname: outside });
  const repacked = (...list: TarEntry[]) => buffer(writeTar(list));
  const flipped = (index: number) => Buffer.from(good).fill(good.readUInt8(index) ^ 16, index, index + 1);
  const cases = {
    empty: Buffer.alloc(0),
    text: Buffer.from('not a backup'),
    'cut short': good.subarray(0, -4),
    'cut in half': good.subarray(0, good.length >> 1),
    'flipped in the middle': flipped(good.length >> 1),
    'flipped in its checksum': flipped(good.length - 6),
    'another archive': await repacked(file('a.txt', 'a')),
    'no store': await repacked(...entries.filter(({ name }) => name !== 'plugyard.db')),
    'a bad store': await repacked(...entries.with(1, file('plugyard.db', 'x'.repeat(8192)))),
    'a path that leaves': await repacked(...entries, file('data/../../escaped', '')),
    'a key': await repacked(...entries, file('secrets.key', '')),
    'a file beneath a link': await repacked(...entries, link('data/demo/out'), file('data/demo/out/escaped', '')),
    'a data folder that is a link': await repacked(...entries, link('data/other')),
    newer: await repacked(...entries.with(0, file('plugyard-backup.json', '{"format":1,"schema":999}'))),
  };

  const { host, home } = await openHost();
  for (const [name, bytes] of Object.entries(cases)) {
    const path = join(tempDir({ file: bytes }), 'file');
    const refusal = { code: name === 'newer' ? 'INCOMPATIBLE' : 'ARCHIVE_INVALID' };
    await expect(host.backups.restore(path), name).rejects.toMatchObject(refusal);
    if (name !== 'a bad store') await expect(checkBackup(path), name).rejects.toMatchObject(refusal);
  }
  expect(await host.plugins.list()).toEqual([]);
  expect([outside, join(home, 'packages'), join(home, 'data')].flatMap((dir) => readdirSync(dir))).toEqual([]);
  expect(existsSync(join(home, 'secrets.key'))).toBe(false);
});
