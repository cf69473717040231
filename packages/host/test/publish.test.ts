import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pack } from '@plugyard/packer';
import { expect, test } from 'vitest';
import { type Files, tempDir } from '../../../test/support/files.ts';
import { openHost, TEST_ENV } from '../../../test/support/host.ts';
import { serve } from '../../../test/support/loopback.ts';
import { dataOf, filesHolding, modulePlugin, scriptPlugin } from './sample-plugins.ts';

const script = (version: string) =>
  scriptPlugin(`return { ok: true, output: { version: '${version}' } };`, { version });

/** An author's site, which serves the last package as a catalog, an index, a release and a plain file. */
async function openSite() {
  const pages = new Map<string, string | Buffer>();
  const requests: string[] = [];
  const { url } = await serve((request, response) => {
    requests.push(`${request.url} ${request.headers.authorization ?? ''}`);
    const page = pages.get(request.url!.split('?')[0]!);
    response.writeHead(page ? 200 : 404, { 'content-length': Buffer.byteLength(page ?? '') }).end(page);
  });
  async function publish(files: Files, changeEntry: object = {}) {
    const { file, entry } = await pack(tempDir(files));
    const plugins = [{ ...entry, ...changeEntry }];
    const assets = [{ name: 'mercury-plugin.tgz', browser_download_url: `${url}/${basename(file)}` }];
    pages.set(`/${basename(file)}`, readFileSync(file)).set('/latest.tgz', readFileSync(file));
    pages.set('/catalog.json', JSON.stringify({ catalogVersion: 1, plugins }));
    pages.set('/index.json', JSON.stringify({ plugins }));
    pages.set('/repos/ada/demo/releases/latest', JSON.stringify({ assets }));
  }
  return { url, pages, requests, publish };
}

test.each([
  { via: 'a catalog', make: modulePlugin, list: 'catalog.json', source: 'demo', tool: 'about' },
  { via: 'a market index', make: script, list: 'index.json', source: 'demo', tool: 'run' },
  { via: 'a GitHub release', make: modulePlugin, source: 'github:ada/demo', tool: 'about' },
  { via: 'an address', make: modulePlugin, source: 'SITE/latest.tgz', tool: 'about' },
])('what an author publishes through $via installs, updates and rolls back', async ({ make, list, source, tool }) => {
  const site = await openSite();
  const { host, call } = await openHost({ env: { ...TEST_ENV, GITHUB_API_URL: site.url } });
  const version = async () => dataOf(await call(`demo__${tool}`)).version;
  await site.publish(make('1.0.0'));
  if (list) await host.sources.add(`${site.url}/${list}`);

  const fractions: unknown[] = [];
  const onProgress = ({ fraction }: { fraction?: number }) => fractions.push(fraction);
  const { origin } = await host.plugins.install(source.replace('SITE', site.url), { onProgress, unconfined: true });
  expect([await version(), origin.verified, fractions.at(-1)]).toEqual(['1.0.0', list !== undefined, 1]);
  expect(await host.plugins.update('demo')).toBeNull();

  await site.publish(make('1.1.0'));
  await host.plugins.update('demo');
  expect(await version()).toBe('1.1.0');

  await site.publish(make('0.9.0'));
  expect(await host.plugins.update('demo')).toBeNull();
  site.pages.clear();
  await host.plugins.rollback('demo');
  expect(await version()).toBe('1.0.0');
  await expect(host.plugins.update('demo')).rejects.toThrow();
});

test.each([
  ['CATALOG_MISMATCH', { permissions: { network: [], secrets: [] } }],
  ['CATALOG_MISMATCH', { version: '2.0.0' }],
  ['CHECKSUM_MISMATCH', { artifact: { url: 'latest.tgz', sha256: '0'.repeat(64) } }],
])('a package that is not what its entry says is refused with %s, and leaves nothing', async (code, changeEntry) => {
  const site = await openSite();
  const { host, home } = await openHost();
  await site.publish(modulePlugin('1.0.0', { permissions: { secrets: ['API_KEY'] } }), changeEntry);
  await host.sources.add(`${site.url}/catalog.json`);
  await expect(host.plugins.install('demo')).rejects.toMatchObject({ code });
  await host.close();
  expect([...readdirSync(join(home, 'packages')), ...readdirSync(join(home, 'tmp'))]).toEqual([]);
});

test('an id that two sources list is never guessed at, and a source that is away still lists', async () => {
  const [ours, theirs] = [await openSite(), await openSite()];
  const { host } = await openHost();
  await ours.publish(modulePlugin('1.0.0'));
  await theirs.publish(modulePlugin('9.0.0'));
  await host.sources.add(`${ours.url}/catalog.json`, { name: 'ours' });
  await host.sources.add(`${theirs.url}/catalog.json`, { name: 'theirs' });
  theirs.pages.clear();
  expect(await host.plugins.search('demo')).toMatchObject({ found: [{}, {}], problems: [{ source: 'theirs' }] });
  await expect(host.plugins.preview('demo')).rejects.toMatchObject({ code: 'SOURCE_INVALID' });
  expect((await host.plugins.preview('demo', { from: 'ours' })).plugin.version).toBe('1.0.0');
});

test.each(['catalog.json', 'latest.tgz'])(
  'a password or token in the address of %s works, and is sealed',
  async (page) => {
    const site = await openSite();
    const { host, home } = await openHost();
    const address = `${site.url.replace('//', '//ada:pass-4711@')}/${page}?token=token-4711`;
    await site.publish(modulePlugin('1.0.0'));
    const isCatalog = page === 'catalog.json';
    const shown: unknown[] = [isCatalog && (await host.sources.add(address))];
    shown.push(await host.plugins.install(isCatalog ? 'demo' : address, { unconfined: true }));
    await site.publish(modulePlugin('1.1.0'));
    site.requests.length = 0;
    shown.push(await host.plugins.update('demo'), await host.sources.list(), await host.plugins.search());
    expect(site.requests[0]).toBe(`/${page}?token=token-4711 Basic ${btoa('ada:pass-4711')}`);
    expect(JSON.stringify(shown)).not.toContain('-4711');
    await host.close();
    expect(filesHolding(home, '-4711')).toEqual([]);
  },
);
