import type { ManifestFormat } from '@plugyard/manifest-schema';
import { pack } from '@plugyard/packer';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';

/** A made-up format, whose manifest is `{ "recipe": ID, "run": SCRIPT }`. It shares a file name with Mosael's. */
const recipe: ManifestFormat = {
  name: 'recipe',
  label: 'Recipe',
  files: ['recipe.json', 'plugin.json'],
  recognises: (json) => 'recipe' in json,
  archive: 'zip',
  read({ recipe: id, run }, { report }) {
    if (typeof id !== 'string' || typeof run !== 'string') {
      report.error(['run'], 'No script.', 'Name it.');
      return undefined;
    }
    const traits = { readOnly: true, effects: 'none', timeoutMs: 30_000, stream: false, internal: false } as const;
    const tools = [{ name: 'cook', description: 'Cooks.', inputSchema: { type: 'object' }, ...traits }];
    return { id, version: '1.0.0', runtime: { kind: 'script', entry: run }, tools };
  },
};
const formats = [recipe];

const soup = (file = 'recipe.json', fields: object = {}) =>
  tempDir({
    [file]: { recipe: 'soup', run: 'main.mjs', ...fields },
    'main.mjs': 'console.log(JSON.stringify({ ok: true, output: { served: true } }));',
  });

test.each([
  ['a folder', async () => soup()],
  ['a folder with the shared file name', async () => soup('plugin.json')],
  ['an archive', async () => (await pack(soup(), { formats })).file],
])('a format that is added as one row installs from %s, and its tool answers', async (_, source) => {
  const { host, call } = await openHost({ formats });
  const installed = await host.plugins.install(await source(), { unconfined: true });
  expect(installed).toMatchObject({ id: 'soup', format: 'recipe', formatLabel: 'Recipe', status: 'ready' });
  expect(await call('soup__cook')).toMatchObject({ ok: true, data: { served: true } });
  expect((await host.plugins.info('soup')).permissions.granted).toEqual([]);
});

test('an added format leaves the built-in ones, and other hosts, as they were', async () => {
  const { install } = await openHost({ formats });
  expect(await install({ 'plugin.json': mosaelManifest(), 'main.py': '' })).toMatchObject({ format: 'mosael' });
  await expect((await openHost()).host.plugins.install(soup())).rejects.toMatchObject({ code: 'MANIFEST_NOT_FOUND' });
});

test.each([
  ['run', { run: 1 }],
  ['id', { recipe: '../soup' }],
])('a manifest of an added format is refused for its %s', async (field, fields) => {
  const { host } = await openHost({ formats });
  await expect(host.plugins.install(soup('recipe.json', fields))).rejects.toMatchObject({
    code: 'MANIFEST_INVALID',
    issues: [{ field }],
  });
});
