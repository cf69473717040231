import { execFileSync } from 'node:child_process';
import { readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { readTarEntries, type TarEntry, writeTar } from '@plugyard/packer/tar';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { lacks } from '../../../test/support/programs.ts';
import { textOf } from './support.ts';

const mtime = new Date('2020-02-03T04:05:06Z');
const file = (name: string, content: string, fields: Partial<TarEntry> = {}): TarEntry => ({
  name,
  type: 'file',
  size: Buffer.byteLength(content),
  mode: 0o640,
  mtime,
  read: () => [Buffer.from(content)],
  ...fields,
});

test('names and links of any length and script, and contents of any size, are read back by tar-stream', async () => {
  const part = fc.oneof(
    fc.integer({ min: 1, max: 170 }).map((length) => 'a'.repeat(length)),
    fc.string({ unit: fc.constantFrom('é', '说', ' ', '=', '\n', 'b'), minLength: 1, maxLength: 40, size: 'max' }),
  );
  const path = fc.array(part, { minLength: 1, maxLength: 8 }).map((parts) => parts.join('/'));
  const size = fc.oneof(fc.constantFrom(0, 511, 512, 513), fc.nat(2000));
  await fc.assert(
    fc.asyncProperty(path, path, size, async (name, linkname, length) => {
      const content = 'x'.repeat(length);
      const written = [file(name, content), file(name, '', { type: 'symlink', linkname })];
      const read = [];
      for await (const entry of readTarEntries(writeTar(written), { isGzip: true }))
        read.push({ ...entry, content: String(await buffer(Readable.from(entry.read()))) });
      expect(read).toMatchObject([
        { name, type: 'file', mode: 0o640, mtime, content },
        { name, type: 'symlink', linkname },
      ]);
    }),
  );
});

test.skipIf(lacks('tar') || process.platform === 'win32')("the system's tar unpacks each kind of entry", async () => {
  const [split, long] = [`${'a'.repeat(150)}/${'b'.repeat(100)}`, `说明/${'c'.repeat(200)}`];
  const entries = [
    file('empty', '', { type: 'directory', mode: 0o750 }),
    file(split, 'one'),
    file(long, 'two', { mode: 0o700 }),
    file('link', '', { type: 'symlink', linkname: long }),
  ];
  const dir = tempDir({ 'a.tgz': await buffer(writeTar(entries)) });
  execFileSync('tar', ['-xzf', 'a.tgz'], { cwd: dir });
  expect([textOf(dir, split), textOf(dir, 'link'), readlinkSync(join(dir, 'link'))]).toEqual(['one', 'two', long]);
  expect(statSync(join(dir, long))).toMatchObject({ mode: 0o100700, mtime });
  expect(statSync(join(dir, 'empty')).isDirectory()).toBe(true);
});

test('a size of over 8 GiB is recorded', async () => {
  const size = 9 * 2 ** 30;
  const endless = function* () {
    for (;;) yield Buffer.alloc(2 ** 20);
  };
  for await (const entry of readTarEntries(writeTar([file('big', '', { size, read: endless })], 1), { isGzip: true }))
    return expect(entry).toMatchObject({ name: 'big', size });
  expect.unreachable();
});

test.each([2, 4])('an entry that gives 3 bytes in place of %i is an error', async (size) => {
  await expect(buffer(writeTar([file('a', 'abc', { size })]))).rejects.toThrow('a has 3 bytes');
});
