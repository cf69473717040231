import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../../../test/support/cli.ts';
import { tempDir } from '../../../test/support/files.ts';

function freshCopy() {
  const dir = tempDir();
  const cache = join(dir, '.code-cache');
  cpSync(dirname(CLI), dir, { recursive: true, filter: (path) => !path.endsWith('.code-cache') });
  return {
    cache,
    help: (entry = 'cli.cjs') => execFileSync(process.execPath, [join(dir, entry), '--help'], { encoding: 'utf8' }),
    cachedFiles: () =>
      readdirSync(cache, { recursive: true, encoding: 'utf8' })
        .filter((path) => path.endsWith('.cjs'))
        .map((path) => join(cache, path)),
  };
}

test('the first run fills the cache, the next accepts it, and a file that was cut short is replaced', () => {
  const { help, cachedFiles } = freshCopy();
  const printed = help();
  const inodes = () => cachedFiles().map((file) => statSync(file).ino);
  const written = inodes();
  expect(written).not.toEqual([]);

  expect(help()).toBe(printed);
  expect(inodes()).toEqual(written);

  for (const file of cachedFiles()) truncateSync(file, 100);
  expect(help()).toBe(printed);
  for (const file of cachedFiles()) expect(readFileSync(file).length).toBeGreaterThan(100);
});

test('it runs where no cache can be written, and by the path that the first release put in client settings', () => {
  const { cache, help } = freshCopy();
  writeFileSync(cache, '');
  expect(help('cli.mjs')).toContain('Usage: plugyard');
});
