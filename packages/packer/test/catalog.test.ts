import { join } from 'node:path';
import { checkAgainstEntry, fetchCatalog, parseCatalog } from '@plugyard/packer';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { mercury, mosael, stage } from './support.ts';

const url = 'https://me:hush@plugins.example/list/index.json?token=hush';
const parse = (json: unknown, locale?: string) => parseCatalog(Buffer.from(JSON.stringify(json)), { url, locale });

const artifact = { url: 'demo.tgz', sha256: 'a'.repeat(64), size: 1 };
const inCatalog = (fields: object = {}) => ({ id: 'demo', version: '1.0.0', artifact, ...fields });
const inIndex = (fields: object = {}) => ({
  id: 'demo',
  version: '1.0.0',
  download: 'demo.zip',
  permissions: [],
  ...fields,
});

test('both formats give one model, with links resolved and no credentials', () => {
  const perPlatform = { artifact: undefined, artifacts: { 'linux-x64': artifact }, engines: { pluginApi: '^1.2.0' } };
  const first = inCatalog({
    ...perPlatform,
    name: 'Demo',
    tier: 'official',
    tools: ['a'],
    permissions: { network: ['a.example'] },
  });
  expect(parse({ catalogVersion: 1, plugins: [first] }).entries).toEqual([
    {
      format: 'mercury',
      id: 'demo',
      name: 'Demo',
      version: '1.0.0',
      description: '',
      tier: 'official',
      tools: ['a'],
      requires: { pluginApi: '^1.2.0', platforms: ['linux-x64'] },
      permissions: { hosts: ['a.example'], secrets: [] },
      artifacts: { 'linux-x64': { ...artifact, url: 'https://plugins.example/list/demo.tgz' } },
    },
  ]);
  const second = inIndex({
    name: { en: 'Demo', zh: '演示' },
    description: 'a\u001B[2Jb',
    homepage: 'javascript:x',
    tools: [{ name: 'a' }],
  });
  expect(parse([second], 'zh-CN').entries).toEqual([
    {
      format: 'mosael',
      id: 'demo',
      name: '演示',
      version: '1.0.0',
      description: 'ab',
      tools: ['a'],
      requires: {},
      permissions: { labels: [] },
      artifacts: { any: { url: 'https://plugins.example/list/demo.zip' } },
    },
  ]);
});

test.each([
  [null, 'not an object'],
  [inIndex({ id: '../x' }), '"id"'],
  [inIndex({ version: 1.1 }), '"version"'],
  [inIndex({ download: 'file:///demo.zip' }), 'download link'],
  [inIndex({ download: '', bundled: true }), 'Mosael app'],
  [inIndex({ sha256: 'abc' }), '"sha256"'],
  [inIndex({ permissions: 'network:x' }), '"permissions"'],
  [inCatalog({ artifact: { url: 'demo.tgz' } }), '"sha256"'],
  [inIndex({ id: 'constructor' }), 'same id'],
])('the entry %j is skipped alone', (bad, why) => {
  const { entries, skipped } = parse({ plugins: [inIndex({ id: 'constructor' }), bad, inCatalog({ id: 'last' })] });
  expect(entries.map(({ id }) => id)).toEqual(['constructor', 'last']);
  expect(skipped).toMatchObject([{ index: 1, reason: expect.stringContaining(why) }]);
});

test('no value in any field keeps the other entries from being read', () => {
  const field = fc.constantFrom(
    ...'id name author version artifact artifacts engines permissions tools download sha256'.split(' '),
  );
  fc.assert(
    fc.property(fc.constantFrom(inIndex, inCatalog), field, fc.jsonValue(), (make, key, value) => {
      const { entries, skipped } = parse([make({ [key]: value }), inIndex({ id: 'last' })]);
      expect([entries.length + skipped.length, entries.at(-1)?.id]).toEqual([2, 'last']);
    }),
  );
});

test('a file that Windows saved reads like a clean one', async () => {
  const text = JSON.stringify({ plugins: [inIndex()] }, null, 2);
  const dir = tempDir({ clean: text, windows: `\uFEFF${text.replaceAll('\n', '\r\n')}` });
  const clean = await fetchCatalog(join(dir, 'clean'));
  expect(clean.entries).toHaveLength(1);
  expect(await fetchCatalog(join(dir, 'windows'))).toEqual(clean);
});

test.each([
  [Buffer.from('\uFEFF[]', 'utf16le'), 'not UTF-8'],
  ['<html>', 'a web page'],
  ['{"plugins": [],}', 'not valid JSON'],
  ['{"id": "demo"}', 'no "plugins" list'],
  ['{"catalogVersion": 2, "plugins": []}', 'catalogVersion'],
])('a file that is no catalog is explained (%#)', (content, why) => {
  expect(() => parseCatalog(Buffer.from(content), { url })).toThrow(
    new RegExp(`at https://plugins.example/list/index.json .*${why}`),
  );
});

describe('a package against its entry', () => {
  async function check(files: Record<string, string>, entry: object) {
    const { plugin } = await stage({ kind: 'folder', path: tempDir(files) });
    checkAgainstEntry(plugin, parse([entry]).entries[0]!);
  }

  test.each([
    ['an empty list in both', mosael({ permissions: [] }), inIndex()],
    ['no list in the manifest and the network in the entry', mosael(), inIndex({ permissions: ['network:internet'] })],
    ['fewer permissions', mosael({ permissions: ['a'] }), inIndex({ permissions: ['a', 'b'] })],
    [
      'a host under a listed wildcard',
      mercury({ permissions: { network: ['API.a.example'] } }),
      inCatalog({ permissions: { network: ['*.a.example'] } }),
    ],
    ['what a catalog cannot say', mercury({ permissions: { providers: { openai: 'Voice' } } }), inCatalog()],
  ])('passes with %s', (_, files, entry) => expect(check(files, entry)).resolves.toBeUndefined());

  test.each([
    ['other 1.0.0', mosael({ id: 'other' }), inIndex()],
    ['demo 2.0.0', mercury({ version: '2.0.0' }), inCatalog()],
    ['network:x', mosael({ permissions: ['network:x'] }), inIndex()],
    [
      '*.a.example',
      mercury({ permissions: { network: ['*.a.example'] } }),
      inCatalog({ permissions: { network: ['a.example'] } }),
    ],
    ['the secret API_KEY', mercury({ permissions: { secrets: ['API_KEY'] } }), inCatalog()],
    ['any public host', mosael(), inCatalog()],
    ['any public host (its manifest does not list its permissions)', mosael(), inIndex({ permissions: [] })],
    ['any public host', mosael(), inIndex({ permissions: ['process:spawn'] })],
    ['a.example', mercury({ permissions: { network: ['a.example'] } }), inIndex({ permissions: [] })],
  ])('is refused for %s', (why, files, entry) =>
    expect(check(files, entry)).rejects.toMatchObject({
      code: 'CATALOG_MISMATCH',
      message: expect.stringContaining(why),
    }),
  );
});

test('an address typed without its scheme is told to have one', async () => {
  await expect(fetchCatalog('intranet/index.json')).rejects.toMatchObject({
    message: expect.stringContaining('does not exist'),
    hint: expect.stringContaining('http://'),
  });
});
