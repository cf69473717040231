import { execFileSync } from 'node:child_process';
import fs, { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { pack, renameWithRetry, stagePackage } from '@plugyard/packer';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type Files, tempDir } from '../../../test/support/files.ts';
import { lacks } from '../../../test/support/programs.ts';
import { filesIn, mosael, refusal, stage, textOf } from './support.ts';

const folder = (files: Files = {}) => ({ kind: 'folder', path: tempDir({ ...mosael(), ...files }) }) as const;

test('a folder is copied with its dependencies, and without its history, secrets and caches', async () => {
  const dropped = { '.git/HEAD': '', '.env': '', 'lib/.env.local': '', '__pycache__/a.pyc': '' };
  const { root, leftOut } = await stage(folder({ ...dropped, 'node_modules/a/index.js': '', '.environment.md': '' }));
  expect(filesIn(root)).toEqual(['.environment.md', 'main.py', 'mosael.plugin.json', 'node_modules/a/index.js']);
  expect(leftOut.map(({ path }) => path)).toEqual(['.env', '.git', '__pycache__', 'lib/.env.local']);
});

test('the digest changes with a content or a name, and not with what is left out', async () => {
  const variants: Files[] = [{ a: '1' }, { a: '1', '.env': 'x' }, { a: '2' }, { b: '1' }];
  const [first, ...others] = await Promise.all(variants.map(async (files) => (await stage(folder(files))).digest));
  expect(others.map((digest) => digest === first)).toEqual([true, false, false]);
});

test('a manifest may be a link within the folder, and one that leads out is named', async () => {
  const manifest = Object.values(mosael())[0]!;
  const source = folder({ 'meta/manifest.json': manifest });
  const link = join(source.path, 'mosael.plugin.json');
  const relink = (target: string) => (rmSync(link), symlinkSync(target, link));
  relink('meta/manifest.json');
  expect((await stage(source)).plugin.id).toBeDefined();
  relink(join(tempDir({ shared: manifest }), 'shared'));
  await expect(stage(source)).rejects.toThrow(`${link} is a symbolic link to `);
  await expect(pack(source.path)).rejects.toThrow(`${link} is a symbolic link to `);
});

test('a link that stays inside works without the original, and no other brings anything in', async () => {
  const outside = tempDir({ marker: 'outside', python3: 'outside' });
  const source = folder({
    'lib/a': 'inside',
    '.env': 'secret',
    'venv/pyvenv.cfg': '',
    'venv/bin/activate': '',
    'bin/x': '',
  });
  const kept = { relative: 'lib/a', absolute: join(source.path, 'lib/a'), 'bin/folder': '../lib' };
  const dropped = {
    'bin/python3': join(outside, 'python3'),
    broken: 'nothing',
    env: '.env',
    file: join(outside, 'marker'),
    loop: 'loop',
    up: '..',
    'venv/bin/python': join(outside, 'marker'),
  };
  for (const [path, target] of Object.entries({ ...kept, ...dropped })) symlinkSync(target, join(source.path, path));
  const { root, leftOut } = await stage(source);
  rmSync(source.path, { recursive: true });
  expect(['relative', 'absolute', 'bin/folder/a'].map((path) => textOf(root, path))).toEqual(Array(3).fill('inside'));
  expect(leftOut.map(({ path }) => path)).toEqual(['.env', ...Object.keys(dropped)]);
  expect(Object.keys(dropped).filter((path) => existsSync(join(root, path)))).toEqual([]);
});

test.skipIf(lacks('python3'))('a venv runs from the copy', async () => {
  const source = folder();
  execFileSync('python3', ['-m', 'venv', '--without-pip', join(source.path, '.venv')]);
  const { root } = await stage(source);
  rmSync(source.path, { recursive: true });
  const prefix = execFileSync(join(root, '.venv/bin/python'), ['-c', 'import sys; print(sys.prefix)'], {
    encoding: 'utf8',
  });
  expect(prefix.trim()).toBe(join(root, '.venv'));
});

test('a folder that is no plugin is refused, and a cancel leaves nothing', async () => {
  expect(await refusal({ kind: 'folder', path: tempDir({ a: '' }) })).toMatchObject({ code: 'MANIFEST_NOT_FOUND' });
  expect(await refusal(folder(), { signal: AbortSignal.abort('enough') })).toBe('enough');
});

test("the host's home is not copied from a folder that holds it", async () => {
  const source = folder({ 'home/key': 'secret' });
  const home = join(source.path, 'home');
  const { root } = await stagePackage(source, join(home, 'staging'), { home });
  expect(filesIn(root)).toEqual(['main.py', 'mosael.plugin.json']);
});

function blockRenames(times: number) {
  const spy = vi.spyOn(fs.promises, 'rename');
  for (let time = 0; time < times; time++) {
    spy.mockRejectedValueOnce(Object.assign(new Error('held'), { code: time % 2 ? 'EPERM' : 'EBUSY' }));
  }
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}

test('a rename that is blocked for a moment succeeds', async () => {
  const dir = tempDir({ from: '' });
  blockRenames(2);
  await renameWithRetry(join(dir, 'from'), join(dir, 'to'));
  expect(readdirSync(dir)).toEqual(['to']);
});

test('a rename that stays blocked suggests the cause', async () => {
  const dir = tempDir({ from: '' });
  blockRenames(100);
  const after = (_: number, task: () => void) => {
    task();
    return () => {};
  };
  await expect(renameWithRetry(join(dir, 'from'), join(dir, 'to'), { now: Date.now, after })).rejects.toMatchObject({
    code: 'INSTALL_BLOCKED',
    hint: expect.stringContaining('antivirus'),
  });
});
