import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { readPackedManifest, stagePackage } from '@plugyard/packer';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import {
  archive,
  filesIn,
  mercury,
  modeOf,
  mosael,
  refusal,
  sha256,
  stage,
  textOf,
  tgz,
  under,
  zip,
} from './support.ts';

describe.each([
  ['tgz', tgz],
  ['zip', async (files: Record<string, string>) => zip(files)],
])('a %s', (_, make) => {
  test.each(['', './', 'demo/', 'repo-main/plugins/demo/'])('has its root found under %j', async (prefix) => {
    const files = {
      [prefix.length > 2 ? 'README.md' : '.gitignore']: 'outside',
      ...under(prefix, { ...mosael(), 'README.md': 'inside', ...under('test/a/', mercury()) }),
    };
    const source = archive(await make(files));
    const stagingDir = tempDir();
    const { root, plugin } = await stagePackage(source, stagingDir);
    expect([plugin.format, textOf(root, 'README.md')]).toEqual(['mosael', 'inside']);
    expect(readdirSync(stagingDir)).toEqual([basename(root)]);
    expect(await readPackedManifest(source.path)).toEqual(plugin);
  });

  test('from Finder loses its litter and keeps its Chinese names', async () => {
    const litter = { 'demo/.DS_Store': 'x', '__MACOSX/demo/._main.py': 'x', '._demo': 'x' };
    const { root } = await stage(archive(await make({ ...litter, ...under('demo/', { ...mosael(), '说明.md': '' }) })));
    expect(filesIn(root)).toEqual(['main.py', 'mosael.plugin.json', '说明.md']);
  });

  test('from PowerShell has its backslashes read as separators', async () => {
    const { root } = await stage(archive(await make(under('demo\\', { ...mosael(), 'lib\\util.py': 'util' }))));
    expect(textOf(root, 'lib/util.py')).toBe('util');
  });

  test('gives a declared command mode 0755, and gives the digest of the same files in a folder', async () => {
    const files = { ...mercury({ server: { command: 'bin/server' } }), 'bin/server': 'binary' };
    const { root, digest } = await stage(archive(await make(under('demo/', files))));
    expect([modeOf(root, 'bin/server'), modeOf(root, 'index.mjs') & 0o111]).toEqual([0o755, 0]);
    expect(digest).toBe((await stage({ kind: 'folder', path: tempDir(files) })).digest);
  });

  test.each([
    [['../out'], 'leads outside'],
    [['a\\..\\..\\out'], 'leads outside'],
    [['/out'], 'leads outside'],
    [['C:\\out'], 'leads outside'],
    [['a\u001B[2J'], 'control character'],
    [['x'.repeat(256)], 'too long'],
    [['a', './a'], 'appears twice'],
    [['Readme', 'README'], 'one name'],
    [['caf\u00E9', 'cafe\u0301'], 'one name'],
    [['Lib/a', 'lib/b'], 'one name'],
    [['a', 'a/b'], 'one name'],
    [['a/b', 'a'], 'one name'],
  ])('with %j is refused', async (names, why) => {
    const bytes = await make({ ...mosael(), ...Object.fromEntries(names.map((name) => [name, 'x'])) });
    expect(await refusal(archive(bytes))).toMatchObject({
      code: 'ARCHIVE_INVALID',
      message: expect.stringContaining(why),
    });
  });

  test('with no plugin or with two says so', async () => {
    expect(await refusal(archive(await make({ a: '' })))).toMatchObject({ code: 'MANIFEST_NOT_FOUND' });
    const two = await make({ ...under('a/', mosael()), ...under('b/', mercury()) });
    expect((await refusal(archive(two))).message).toContain('several plugins: a, b');
  });

  test('with a bad manifest names it without the staging folder', async () => {
    const error = await refusal(archive(await make(mercury({ version: 1 }))));
    expect(error).toMatchObject({
      message: expect.stringMatching(/^mercury-plugin.json /),
      issues: [{ file: 'mercury-plugin.json' }],
    });
  });

  test('that is cut short anywhere is refused', async () => {
    const bytes = await make({ ...mosael(), data: randomBytes(200_000).toString('hex') });
    const isRefused = async (length: number) =>
      (await refusal(archive(bytes.subarray(0, length)))).code === 'ARCHIVE_INVALID';
    await fc.assert(fc.asyncProperty(fc.nat(bytes.length - 1), isRefused), { numRuns: 25 });
  });

  test('with any byte damaged is refused, or gives the right content', async () => {
    const bytes = await make({ ...mosael(), 'main.py': 'print(1)' });
    const property = fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), async (position, value) => {
      const outcome = await stage(archive(Buffer.from(bytes).fill(value, position, position + 1))).then(
        ({ root }) =>
          filesIn(root)
            .map((path) => textOf(root, path))
            .join(),
        ({ code }) => code,
      );
      expect(outcome).toMatch(/print\(1\)|^(ARCHIVE_INVALID|LIMIT_EXCEEDED|MANIFEST_NOT_FOUND)$/);
    });
    await fc.assert(property, { numRuns: 150 });
  });

  test('never writes outside the staging folder, whatever its names', async () => {
    const name = fc.string({ unit: fc.constantFrom('..', '.', '/', '\\', 'a', 'A'), minLength: 1, maxLength: 8 });
    const property = fc.asyncProperty(fc.array(name, { maxLength: 3 }), async (names) => {
      const top = tempDir();
      const source = archive(await make({ ...Object.fromEntries(names.map((path) => [path, ''])), ...mosael() }));
      const staged = await stagePackage(source, join(top, 'staging')).catch(({ code }) => {
        expect(code).toBe('ARCHIVE_INVALID');
      });
      expect(filesIn(top)).toHaveLength(staged ? filesIn(staged.root).length : 0);
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test('of 20,000 files is unpacked', { timeout: 120_000 }, async () => {
    const many = Object.fromEntries(Array.from({ length: 20_000 }, (_, index) => [`lib/${index}`, '']));
    const { root } = await stage(archive(await make({ ...mosael(), ...many })));
    expect(readdirSync(join(root, 'lib'))).toHaveLength(20_000);
  });
});

/** A tar header with a type and a size that its content need not bear out. */
async function forgedHeader(name: string, typeFlag: string, size: number) {
  const header = gunzipSync(await tgz({ [name]: '' })).subarray(0, 512);
  header.write(size.toString(8).padStart(11, '0'), 124);
  header.write(`        ${typeFlag}`, 148);
  header.write(
    `${header
      .reduce((sum, byte) => sum + byte)
      .toString(8)
      .padStart(6, '0')}\0`,
    148,
  );
  return header;
}

test('the global header of a repository tarball is neither a file nor a root', async () => {
  const record = Buffer.from('19 comment=1a2b3c4\n'.padEnd(512, '\0'));
  const rest = gunzipSync(await tgz({ 'demo-1a2b3c/': { type: 'directory' }, ...under('demo-1a2b3c/', mercury()) }));
  const tar = Buffer.concat([await forgedHeader('pax_global_header', 'g', 19), record, rest]);
  for (const bytes of [gzipSync(tar), tar, Buffer.concat([gzipSync(tar), Buffer.alloc(600_000)])]) {
    expect(filesIn((await stage(archive(bytes))).root)).toEqual(['index.mjs', 'mercury-plugin.json']);
  }
});

test.each([
  ['a symbolic link', () => tgz({ a: { type: 'symlink', linkname: 'b' } }), 'is a link'],
  ['a hard link', () => tgz({ a: { type: 'link', linkname: 'b' } }), 'is a link'],
  ['a pipe', () => tgz({ a: { type: 'fifo' } }), 'not a regular file'],
  ['a link in a zip', () => zip({ a: { content: 'b', mode: 0o120777 } }), 'is a link'],
  ['a name in GBK', () => zip({ a: { rawName: Buffer.from([0xcb, 0xb5, 0xc3, 0xf7]) } }), 'not valid UTF-8'],
  ['a password', () => zip({ a: { content: 'b', flags: 1 } }), 'is encrypted'],
  ['a wrong CRC', () => zip({ a: { content: 'b', crc: 1 } }), 'is damaged'],
  ['more than it declares', () => zip({ a: { content: Buffer.alloc(1e7), size: 10 } }), 'damaged'],
  ['more than it declares, in a large file', () => zip({ a: { content: Buffer.alloc(1e7), size: 2e6 } }), 'damaged'],
  ['a huge file in a zip', () => zip({ a: { size: 2e9 } }), 'limit of 1 GB'],
  ['a huge file in a tar', async () => gzipSync(await forgedHeader('a', '0', 2e9)), 'limit of 1 GB'],
  [
    'too many entries',
    async () => gzipSync(Buffer.alloc(512 * 100_001, await forgedHeader('a/', '5', 0))),
    'limit of 100,000',
  ],
  ['gzip around something else', () => gzipSync('text'.repeat(500)), 'damaged'],
  ['a web page', () => '<!DOCTYPE html>', 'neither a .tgz nor a .zip'],
])('an archive with %s is refused', async (_, make, why) => {
  expect((await refusal(archive(await make()))).message).toContain(why);
});

test('a large file arrives whole, and keeps its executable bit and no other', async () => {
  const content = randomBytes(3_000_000);
  const { root } = await stage(archive(zip({ ...mosael(), tool: { content, mode: 0o104777 } })));
  expect(sha256(readFileSync(join(root, 'tool')))).toBe(sha256(content));
  expect(modeOf(root, 'tool') & 0o122).toBe(0o100);
});

test('an expected checksum is checked, in either letter case', async () => {
  const bytes = zip(mosael());
  expect((await stage(archive(bytes), { sha256: sha256(bytes).toUpperCase() })).sha256).toBe(sha256(bytes));
  expect(await refusal(archive(bytes), { sha256: '0'.repeat(64) })).toMatchObject({ code: 'CHECKSUM_MISMATCH' });
});
