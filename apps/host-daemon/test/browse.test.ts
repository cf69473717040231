import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { openDaemon } from '../../../test/support/daemon.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';
import { notes } from './plugins.ts';

function script(fields: object = {}, files = {}) {
  const base = { runtime: { kind: 'process', entry: 'main.mjs' }, tools: { declare: [{ name: 'go' }] } };
  return { 'mosael.plugin.json': mosaelManifest({ ...base, ...fields }), 'main.mjs': '', ...files };
}

test("manifests are shown in the reader's language, and agents still get the host's", async () => {
  const { api, install } = await openDaemon();
  await install(
    script(
      {
        name: { en: 'Weather', zh: '天气' },
        instance: { config: [{ key: 'CITY', required: false, label: { en: 'City', zh: '城市' } }] },
        tools: { expose: 'all', declare: [{ name: 'go', description: { en: 'Forecast.', zh: '预报。' } }] },
      },
      { 'README.md': '\uFEFFHello', 'README.zh-CN.md': '你好' },
    ),
  );
  const locale = 'zh-TW';
  expect((await api.browse.tools({ locale })).items).toMatchObject([{ description: '预报。' }]);
  expect((await api.browse.installed({ locale, text: '天气' })).items).toMatchObject([{ name: '天气' }]);
  expect(await api.browse.plugin('demo', { locale })).toMatchObject({ settings: [{ label: '城市' }] });
  expect(await api.settings.begin('demo', 'menu', { locale })).toMatchObject({ view: { title: '天气' } });
  expect((await api.browse.readme('demo', { locale }))?.text).toBe('你好');
  expect((await api.browse.readme('demo', { locale: 'nb' }))?.text).toBe('Hello');
  expect(await api.tools.list()).toMatchObject([{ description: 'Forecast.' }]);
});

test('lists come a page at a time, with counts of the whole', async () => {
  const { api, install } = await openDaemon();
  for (const id of ['a', 'b', 'c']) await install(script({ id }));
  await api.plugins.disable('b');
  const counts = { on: 2, attention: 0, off: 1 };
  expect(await api.browse.installed({ limit: 2 })).toMatchObject({ items: [{ id: 'a' }, { id: 'b' }], more: true });
  expect(await api.browse.installed({ only: 'on', offset: 1 })).toMatchObject({ items: [{ id: 'c' }], counts });
  expect(await api.browse.tools({ limit: 1 })).toMatchObject({ items: [{ name: 'a__go' }], more: true });
  expect(await api.browse.tools({ limit: 1, offset: 1 })).toMatchObject({ items: [{ name: 'c__go' }], more: false });
});

test.each([
  ['https://github.com/o/r/tree/main/plugins/p#readme', 'https://github.com/o/r/tree/main/plugins/p/'],
  ['https://github.com/o/r.git', 'https://github.com/o/r/tree/HEAD/'],
  ['https://docs.example/start', undefined],
])('with the homepage %s, links count from %s', async (homepage, repository) => {
  const { api, install } = await openDaemon();
  await install(script({ homepage }, { 'readme.md': 'x'.repeat(200_001) }));
  const readme = await api.browse.readme('demo');
  expect([readme?.repository, readme?.text.length, readme?.isCut]).toEqual([repository, 200_000, true]);
});

test('only pictures inside the package are given out', async () => {
  const { api, install } = await openDaemon();
  await install(script({}, { 'docs/a.png': 'picture' }));
  const { folders } = await api.plugins.info('demo');
  const outside = join(tempDir({ 'b.png': 'private' }), 'b.png');
  execFileSync('chmod', ['u+w', folders.package]);
  symlinkSync(outside, join(folders.package, 'link.png'));
  expect(await api.browse.picture('demo', 'docs/a.png')).toEqual({ mimeType: 'image/png', data: btoa('picture') });
  for (const path of ['link.png', `${'../'.repeat(20)}${outside}`, 'main.mjs', 'docs', 'a\0.png'])
    await expect(api.browse.picture('demo', path), path).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('a later version in the catalog that a plugin came from is an update', async () => {
  const builtInCatalog = tempDir();
  writeFiles(join(builtInCatalog, 'demo'), script());
  writeFiles(join(builtInCatalog, 'other'), script({ id: 'other', version: '2.0.0' }));
  const { api, install } = await openDaemon({ builtInCatalog });
  await api.plugins.install('demo');
  await install(script({ id: 'other' }));
  expect(await api.browse.updates()).toEqual([]);
  writeFiles(join(builtInCatalog, 'demo'), script({ version: '1.1.0' }));
  expect(await api.browse.updates({ refresh: true })).toEqual([{ plugin: 'demo', version: '1.1.0' }]);
  expect((await api.browse.installed({ only: 'updates' })).items).toMatchObject([{ id: 'demo' }]);
  expect((await api.browse.market()).items).toMatchObject([
    { installed: '1.0.0', isUpdate: true },
    { isUpdate: false },
  ]);
});

test('an uploaded archive is previewed, and installs by its ticket', async () => {
  const { api } = await openDaemon();
  const archive = join(tempDir(), 'notes.tgz');
  execFileSync('tar', ['-czf', archive, '-C', tempDir(notes()), '.']);
  const preview = await api.plugins.previewUpload(Readable.from([readFileSync(archive)]), { name: '../notes.tgz' });
  expect(preview.origin).toEqual({ kind: 'upload', ref: 'notes.tgz', verified: false });
  expect(await api.plugins.install(preview, { unconfined: true })).toMatchObject({ id: 'notes' });
  expect(await api.plugins.previewUpdate('notes')).toBeNull();
});

test('the chart counts every call that matches', async () => {
  const { api, install } = await openDaemon();
  expect(await api.browse.activity()).toMatchObject({ calls: 0, buckets: [] });
  await install(notes());
  for (const name of ['notes__read', 'notes__read', 'notes__nothing']) await api.tools.call(name);
  const { calls, failed, buckets } = await api.browse.activity();
  expect([calls, failed, buckets.reduce((sum, bucket) => sum + bucket.calls, 0)]).toEqual([3, 1, 3]);
  const durations = (await api.calls.list({ tool: 'notes__read' })).map(({ durationMs = 0 }) => durationMs);
  expect(await api.browse.activity({ failed: false })).toMatchObject({
    medianMs: Math.min(...durations),
    p95Ms: Math.max(...durations),
  });
});

test('a refusal carries the grant that would allow it', async () => {
  const { api, install } = await openDaemon();
  await install({
    'mercury-plugin.json': mercuryManifest({ contributes: { tools: [{ name: 'go', description: 'Go.' }] } }),
    'index.mjs': `export const activate = (ctx) =>
      void ctx.tools.register({ name: 'go', execute: () => ctx.fetch('https://undeclared.invalid/') });`,
  });
  await api.tools.call('demo__go', {}, { role: 'owner' });
  expect((await api.plugins.info('demo')).refusals).toMatchObject([
    { grant: { kind: 'host', target: 'undeclared.invalid' } },
  ]);
});

test("an asset's link reads that asset without a token, and opens nothing else", async () => {
  const { api, url, post } = await openDaemon();
  const { id } = await api.assets.addBytes(Readable.from([Buffer.from('<script>')]), { name: 'a.html' });
  const { path } = (await (await post(`assets/${id}/link`)).json()) as { path: string };
  const response = await fetch(url + path);
  expect([await response.text(), response.headers.get('content-security-policy')]).toEqual([
    '<script>',
    "sandbox; default-src 'none'",
  ]);
  expect((await fetch(`${url}${path}x`)).status).toBe(404);
  expect((await post('assets/list', {}, path.replace('/files/', ''))).status).toBe(401);
});

test('the page is served at its own addresses, cannot be framed, and hides no 404', async () => {
  const { url } = await openDaemon({ pageDir: tempDir({ 'index.html': 'page', 'static/a.js': 'code', secret: '' }) });
  const view = await fetch(`${url}/plugins/dev.example.demo`, { headers: { accept: 'text/html' } });
  expect(await view.text()).toBe('page');
  expect(view.headers.get('content-security-policy')).toMatch(/^default-src 'none'; .*frame-ancestors 'none'/);
  expect((await fetch(`${url}/static/a.js`)).headers.get('content-type')).toContain('javascript');
  for (const path of ['/secret', '/static/..%2Fsecret', '/.well-known/oauth-authorization-server'])
    expect((await fetch(url + path)).status, path).toBe(404);
});
