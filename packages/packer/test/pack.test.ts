import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { copyPacked, digestFolder, pack, packAndStage } from '@plugyard/packer';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { type Files, tempDir } from '../../../test/support/files.ts';
import { lacks } from '../../../test/support/programs.ts';
import { filesIn, mercury, modeOf, mosael, sha256, stage, textOf } from './support.ts';

const keys = generateKeyPairSync('ed25519');
const PRIVATE_KEY = String(keys.privateKey.export({ type: 'pkcs8', format: 'pem' }));
const PUBLIC_KEY = String(keys.publicKey.export({ type: 'spki', format: 'pem' }));
const CERTIFICATE = PUBLIC_KEY.replaceAll('PUBLIC KEY', 'CERTIFICATE');

async function roundTrip(dir: string) {
  const packed = await pack(dir);
  const { root, digest } = await stage({ kind: 'archive', path: packed.file });
  return {
    ...packed,
    root,
    digest,
    reasons: Object.fromEntries(packed.leftOut.map(({ path, reason }) => [path, reason])),
  };
}

describe.each([
  ['demo-1.0.0.tgz', mercury(), ['tar', '-tzf']],
  ['demo-1.0.0.zip', mosael(), ['python3', '-m', 'zipfile', '-t']],
])('%s', (name, plugin, [program, ...args]) => {
  const small = Object.fromEntries(Array.from({ length: 70 }, (_, index) => [`lib/${index}.txt`, 'x'.repeat(index)]));
  const files: Files = { ...plugin, ...small, [`说明/${'long'.repeat(40)}`]: 'a', large: randomBytes(6_500_000) };

  test('unpacks to the files that were packed', async () => {
    const dir = tempDir(files);
    const { digest } = await stage({ kind: 'folder', path: dir });
    const packed = await roundTrip(dir);
    const bytes = readFileSync(packed.file);
    expect(packed).toMatchObject({ file: join(dir, name), digest, sha256: sha256(bytes), size: bytes.length });
  });

  test('is staged, while it is packed, as unpacking it would be', async () => {
    const dir = tempDir({ ...files, '.env': 'A=1', empty: '', 'run.sh': '' });
    chmodSync(join(dir, 'run.sh'), 0o700);
    symlinkSync('lib/9.txt', join(dir, 'link'));
    const { packed, staged } = await packAndStage(dir, tempDir());
    const unpacked = await stage({ kind: 'archive', path: packed.file });
    expect(staged).toEqual({ ...unpacked, root: staged.root });
    expect(await digestFolder(staged.root)).toBe(unpacked.digest);
    expect(packed.sha256).toBe((await pack(dir)).sha256);
  });

  test('is packed and staged the same when its files are not hashed', async () => {
    const dir = tempDir(files);
    const hashed = await packAndStage(dir, tempDir());
    const { packed, staged } = await packAndStage(dir, tempDir(), { hashFiles: false });
    expect(packed.sha256).toBe(hashed.packed.sha256);
    expect(await digestFolder(staged.root)).toBe(hashed.staged.digest);
  });

  test('is copied whole, over an earlier file of its name', async () => {
    const packed = await pack(tempDir(files));
    const outDir = tempDir({ [name!]: 'earlier' });
    const copy = await copyPacked(packed, outDir);
    expect(copy).toEqual({ ...packed, file: join(outDir, name!) });
    expect([readdirSync(outDir), sha256(readFileSync(copy.file))]).toEqual([[name], packed.sha256]);
  });

  test.skipIf(lacks(program!))(`is read by ${program}`, async () => {
    const { file } = await pack(tempDir(files));
    expect(execFileSync(program!, [...args, file], { encoding: 'utf8' })).toMatch(/lib\/69.txt|^Done testing/);
  });

  test('has the same bytes a second time, in another time zone and from a fresh checkout', async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    const dir = tempDir(files);
    const { sha256: first } = await pack(dir);
    vi.stubEnv('TZ', 'Pacific/Kiritimati');
    expect(await pack(dir)).toMatchObject({ sha256: first, leftOut: [{ path: name, reason: 'earlier package' }] });

    const checkout = tempDir(Object.fromEntries(Object.entries(files).reverse()));
    utimesSync(join(checkout, 'large'), 1, 1);
    chmodSync(join(checkout, 'large'), 0o600);
    expect((await pack(checkout, { outDir: join(tempDir(), 'new') })).sha256).toBe(first);
  });
});

test('secrets and clutter are left out and named, and what only looks like them is packed', async () => {
  const dropped = {
    '.env': 'A=1',
    '.env.local': '',
    'config/prod.env': '',
    '.npmrc': '',
    id_ed25519: PRIVATE_KEY,
    'tls/both.pem': CERTIFICATE + PRIVATE_KEY.replaceAll('\n', '\r\n'),
    'account.json': { private_key: PRIVATE_KEY },
    'master.key': 'c0ffee',
    'demo-0.9.0.tgz': '',
    'out/mercury-plugin-linux-x64.tgz': '',
  };
  const folders = { '.git/HEAD': '', '__pycache__/a': '', '.venv/pyvenv.cfg': '', 'node_modules/a/index.js': '' };
  const kept = {
    ...mercury(),
    'ca.pem': CERTIFICATE.repeat(3),
    'public.key': PUBLIC_KEY,
    'demo-data.zip': '',
    'NOTES.txt': 'Paste the key, from -----BEGIN PRIVATE KEY----- to its end.',
  };
  const { root, reasons } = await roundTrip(tempDir({ ...dropped, ...folders, ...kept }));
  expect(filesIn(root)).toEqual(Object.keys(kept).sort());
  const named = [...Object.keys(dropped), ...Object.keys(folders).map((path) => path.split('/')[0])];
  expect(new Set(Object.keys(reasons))).toEqual(new Set(named));
  expect(reasons).toMatchObject({ '.env': 'environment file', '.git': 'version control', id_ed25519: 'private key' });
});

test('a declared command is packed from a build folder, and is recorded as executable', async () => {
  const plugin = mercury({ server: { command: 'target/release/server' }, platforms: ['linux-x64'] });
  const dir = tempDir({ ...plugin, 'target/CACHEDIR.TAG': '', 'target/release/server': '', 'target/debug/big': '' });
  const { root, entry, file } = await roundTrip(dir);
  expect(filesIn(root)).toEqual(['index.mjs', 'mercury-plugin.json', 'target/release/server']);
  expect(modeOf(root, 'target/release/server')).toBe(0o755);
  expect(entry).toMatchObject({ kind: 'out-of-process', artifacts: { 'linux-x64': { url: basename(file) } } });
  chmodSync(join(dir, 'target/release/server'), 0o755);
  const before = sha256(readFileSync(file));
  expect((await pack(dir)).sha256).toBe(before);
});

test.each([
  [{ dependencies: { a: '1' }, devDependencies: { b: '1' } }, 'index.mjs', true],
  [{ devDependencies: { a: '1' } }, 'index.mjs', false],
  [{ devDependencies: { a: '1' } }, 'node_modules/a/cli.js', true],
])('a server with %j that starts from %s has its node_modules packed: %s', async (declared, script, isPacked) => {
  const plugin = mercury({ server: { command: 'node', args: [script] } });
  const { root } = await roundTrip(tempDir({ ...plugin, 'package.json': declared, 'node_modules/a/cli.js': '' }));
  expect(filesIn(root).includes('node_modules/a/cli.js')).toBe(isPacked);
});

test('a link becomes a copy, unless it leads outside or to a secret', async () => {
  const dir = tempDir({ ...mosael(), a: 'inside', '.env': 'secret' });
  const targets = { copy: 'a', env: '.env', outside: join(tempDir({ marker: '' }), 'marker') };
  for (const [path, target] of Object.entries(targets)) symlinkSync(target, join(dir, path));
  const { root, reasons } = await roundTrip(dir);
  expect([textOf(root, 'copy'), Object.keys(reasons)]).toEqual(['inside', ['.env', 'env', 'outside']]);
});

test.each([
  [
    'names a secret',
    { ...mercury({ server: { command: 'node', args: ['index.mjs', '--env=.env'] } }), '.env': '' },
    'names .env',
  ],
  ['names a file that an install skips', { ...mercury({ entry: '._a.mjs' }), '._a.mjs': '' }, 'names ._a.mjs'],
  ['lacks its entry', mercury({ entry: 'dist/index.mjs' }), 'names dist/index.mjs'],
  ['could not be installed', { ...mosael(), 'a\\b': '' }, 'backslash'],
])('nothing is written for a plugin that %s', async (_, files, why) => {
  const outDir = tempDir();
  await expect(pack(tempDir(files), { outDir })).rejects.toThrow(why);
  expect(readdirSync(outDir)).toEqual([]);
});

test('a version cannot steer the file out of its folder', async () => {
  const dir = tempDir(mosael({ version: '1/../../2' }));
  expect((await pack(dir)).file).toBe(join(dir, 'demo-1_.._.._2.zip'));
});

test.for([
  [undefined, ['network:internet']],
  [[], []],
  [['network:drive'], ['network:drive']],
])('an index entry names the network whenever the plugin gets it: %j', async ([permissions, listed]) => {
  const manifest = { id: 'demo', name: 'Demo', version: '1.0.0', runtime: { kind: 'process', entry: 'main.py' } };
  const { entry } = await pack(tempDir({ 'mosael.plugin.json': { ...manifest, permissions }, 'main.py': '' }));
  expect(entry.permissions).toEqual(listed);
});
