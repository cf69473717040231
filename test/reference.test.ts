import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ERROR_CODES, HOST_VERSIONS } from '@plugyard/core';
import { expect, test } from 'vitest';
import { tempDir } from './support/files.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

function readFiles(dir: string) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ name, parentPath }) => ({ name, text: readFileSync(join(parentPath, name), 'utf8') }));
}

test('docs/reference says what the code says', () => {
  const fresh = tempDir();
  execFileSync(process.execPath, [join(ROOT, 'scripts/reference/write.mjs'), fresh]);
  expect(readFiles(join(ROOT, 'docs/reference')), 'Run: npm run docs').toEqual(readFiles(fresh));
});

test('every error code is used', () => {
  const source = ['apps', 'packages']
    .flatMap((group) => readdirSync(join(ROOT, group)).flatMap((name) => readFiles(join(ROOT, group, name, 'src'))))
    .map(({ text }) => text.replace(/const ERROR_CODES = \[.*?\]/s, ''))
    .join('\n');
  expect(ERROR_CODES.filter((code) => !source.includes(`'${code}'`))).toEqual([]);
});

test('the compatibility page states the versions that the host answers', () => {
  const page = readFileSync(join(ROOT, 'docs/compatibility.md'), 'utf8');
  for (const [engine, version] of Object.entries(HOST_VERSIONS))
    expect(page).toMatch(new RegExp(`\`engines.${engine}\` +\\| ${version}`));
});
