import { homedir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describeSource, parseSource } from '@plugyard/packer';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { mosael, under } from './support.ts';

test.each([
  ['github:me/repo', { kind: 'github', owner: 'me', repo: 'repo' }],
  [' GitHub:me/re.po.git@pkg/v1.0\n', { kind: 'github', owner: 'me', repo: 're.po', tag: 'pkg/v1.0' }],
  ['HTTPS://Example.com/a.tgz', { kind: 'url', url: 'https://example.com/a.tgz' }],
  ['https://github.com/me/repo/releases/download/v1/a.zip', { kind: 'url', url: expect.any(String) }],
  ['https://github.com/me/repo/archive/refs/heads/main.zip', { kind: 'url', url: expect.any(String) }],
  ['dev.example.notes', { kind: 'catalog', id: 'dev.example.notes' }],
  ['~', { kind: 'folder', path: homedir() }],
])('%j is understood', (text, source) => expect(parseSource(text, tempDir())).toEqual(source));

test('a bare word is a folder only when that folder is a plugin', () => {
  const cwd = tempDir({ ...under('weather/', mosael()), 'notes/todo.txt': '', 'a-1.0.0.tgz': '' });
  for (const text of ['weather', './weather/', pathToFileURL(join(cwd, 'weather')).href]) {
    expect(parseSource(text, cwd)).toMatchObject({ kind: 'folder', path: join(cwd, 'weather') });
  }
  expect(parseSource('notes', cwd)).toEqual({ kind: 'catalog', id: 'notes' });
  expect(parseSource('a-1.0.0.tgz', cwd)).toEqual({ kind: 'archive', path: join(cwd, 'a-1.0.0.tgz') });
});

test.each([
  ['https://github.com/me/repo', 'github:me/repo.'],
  ['https://github.com/me/repo/releases/tag/v1', 'github:me/repo@v1'],
  ['github.com/me/repo/tree/main/plugin', 'github:me/repo.'],
  ['git@github.com:me/repo.git', 'github:me/repo.'],
  ['me/repo', 'github:me/repo'],
  ['github:me', 'github:OWNER/REPO'],
  ['github:me/..', 'github:OWNER/REPO'],
  ['ftp://example.com/a.tgz', 'https URL'],
  ['file://elsewhere/a.tgz', 'path'],
  ['missing.tgz', 'Name a folder'],
  ['', 'Name a folder'],
])('%j gets advice', (text, advice) => {
  const error = expect.objectContaining({ code: 'SOURCE_INVALID', hint: expect.stringContaining(advice) });
  expect(() => parseSource(text, tempDir())).toThrow(error);
});

test('any text gives a source or an error of ours', () => {
  const cwd = tempDir();
  const outcome = (text: string) => {
    try {
      return parseSource(text, cwd).kind;
    } catch (error) {
      return (error as { code?: string }).code;
    }
  };
  const start = fc.constantFrom('', 'github:', 'https://', 'file://', '~/');
  fc.assert(fc.property(start, fc.string(), (a, b) => /^([a-z]+|SOURCE_INVALID)$/.test(outcome(a + b) ?? '')));
});

test('a source is shown without its credentials', () => {
  expect(describeSource(parseSource('https://me:hush@example.com/a.tgz?sig=hush'))).toBe('https://example.com/a.tgz');
});
