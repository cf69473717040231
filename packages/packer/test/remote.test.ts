import { readFileSync } from 'node:fs';
import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http';
import { basename, join } from 'node:path';
import { fetchCatalog, pack } from '@plugyard/packer';
import { describe, expect, test, vi } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';
import { mercury, mosael, refusal, sha256, stage, tgz, zip } from './support.ts';

interface Reply {
  status?: number;
  headers?: OutgoingHttpHeaders;
  body?: Buffer;
  json?: object;
}

/** Serves `routes`, which may be filled in later. Every name and address leads to it. */
async function host(routes: Record<string, Reply> = {}) {
  const seen: (IncomingHttpHeaders & { path?: string })[] = [];
  const { url, port } = await serve((request, response) => {
    seen.push({ ...request.headers, path: request.url } as (typeof seen)[number]);
    const { status = 200, headers, body, json } = routes[request.url!] ?? { status: 404 };
    response.writeHead(status, headers).end(body ?? JSON.stringify(json));
  });
  return { url, routes, seen, network: routeToLoopback(port, { 'intranet.example': ['10.0.0.5'] }) };
}

const redirect = (location: string) => ({ status: 302, headers: { location } });

async function firstEntry(catalog: string, options = {}) {
  return { kind: 'entry', entry: (await fetchCatalog(catalog, options)).entries[0]!, catalog } as const;
}

test('a .tgz that is labelled as gzip encoding installs, with progress', async () => {
  const body = await tgz(mercury());
  const { url } = await host({ '/a.tgz': { body, headers: { 'content-encoding': 'gzip' } } });
  const onProgress = vi.fn();
  const { plugin } = await stage({ kind: 'url', url: `${url}/a.tgz` }, { sha256: sha256(body), onProgress });
  expect(plugin.id).toBe('demo');
  expect(onProgress).toHaveBeenLastCalledWith({ receivedBytes: body.length, totalBytes: body.length });
});

describe('catalogs', () => {
  test.each([
    ['Mercury', mercury({ permissions: { network: ['a.example'], secrets: ['API_KEY'] } })],
    ['Mosael', mosael({ permissions: ['network:a'] })],
  ])('what pack writes for %s installs from an intranet with a password, and from a file', async (_, files) => {
    const outDir = tempDir();
    const { file, entry, sha256: packed } = await pack(tempDir(files), { outDir });
    const json = { plugins: [entry] };
    const { network, seen } = await host({
      '/index': redirect('/v2/index.json'),
      '/v2/index.json': { json },
      [`/v2/${basename(file)}`]: { body: readFileSync(file) },
    });
    const source = await firstEntry('http://me:hush@intranet.example/index', { network });
    expect(JSON.stringify(source.entry)).not.toContain('hush');
    expect((await stage(source, { network })).sha256).toBe(packed);
    expect(seen.at(-1)!.authorization).toBe(`Basic ${btoa('me:hush')}`);

    writeFiles(outDir, { 'index.json': json });
    expect((await stage(await firstEntry(join(outDir, 'index.json')))).sha256).toBe(packed);
  });

  test.each([
    ['http://public.example/a.zip', 'not encrypted'],
    ['https://intranet.example/a.zip', 'private'],
    ['https://127.0.0.1/a.zip', 'private'],
    ['/elsewhere', 'not encrypted'],
  ])('a link to %s is refused, since the owner did not type that origin', async (download, why) => {
    const plugins = [{ id: 'demo', version: '1.0.0', download }];
    const { url, network } = await host({
      '/': { json: { plugins } },
      '/elsewhere': redirect('http://intranet.example/'),
    });
    const error = await refusal(await firstEntry(url), { network });
    expect(error).toMatchObject({ code: 'NETWORK_REFUSED', message: expect.stringContaining(why) });
    expect(network.dialed.filter((target) => target !== new URL(url).host)).toEqual([]);
  });

  test('a package must fit the platform, the checksum and the entry', async () => {
    const body = await tgz(mercury({ version: '2.0.0' }));
    const artifacts = {
      'linux-x64': { url: 'a', sha256: sha256(body) },
      'win32-x64': { url: 'a', sha256: '0'.repeat(64) },
    };
    const { url } = await host({
      '/': { json: { plugins: [{ id: 'demo', version: '1.0.0', artifacts }] } },
      '/a': { body },
    });
    const source = await firstEntry(url);
    expect(await refusal(source, { platform: 'darwin-x64' })).toMatchObject({ code: 'INCOMPATIBLE' });
    expect(await refusal(source, { platform: 'win32-x64' })).toMatchObject({ code: 'CHECKSUM_MISMATCH' });
    expect(await refusal(source, { platform: 'linux-x64' })).toMatchObject({ code: 'CATALOG_MISMATCH' });
  });

  test('a missing catalog is named without its query', async () => {
    const { url } = await host();
    await expect(fetchCatalog(`${url}/index?token=hush`)).rejects.toThrow(`${url}/index answered with status 404`);
  });
});

describe('GitHub', () => {
  const source = { kind: 'github', owner: 'me', repo: 'repo' } as const;
  const LATEST = '/api/v3/repos/me/repo/releases/latest';

  async function release(names: string[], fields: object = {}) {
    const server = await host();
    const assets = names.map((name) => {
      server.routes[`/public/${name}`] = server.routes[`/asset/${name}`] = { body: zip(mosael({ name })) };
      return {
        name,
        browser_download_url: `${server.url}/public/${name}`,
        url: `${server.url}/asset/${name}`,
        ...fields,
      };
    });
    server.routes[LATEST] = server.routes['/api/v3/repos/me/repo/releases/tags/pkg%2Fv1'] = { json: { assets } };
    const options = (token?: string) => ({
      github: { apiUrl: `${server.url}/api/v3/`, token },
      platform: 'linux-x64',
      network: server.network,
    });
    return { ...server, options };
  }

  test.each([
    [['mercury-plugin.tgz', 'mercury-plugin-win32-x64.tgz', 'mercury-plugin-linux-x64.tgz']],
    [['mercury-plugin-win32-x64.tgz', 'other.zip', 'mercury-plugin.tgz']],
    [['demo-darwin-x64.tgz', 'demo-linux-x64.tgz']],
    [['notes.txt', 'demo-1.0.0.zip']],
  ])('of %j the last is installed', async (names) => {
    const { options } = await release(names);
    expect((await stage({ ...source, tag: 'pkg/v1' }, options())).plugin.name).toBe(names.at(-1));
  });

  test.each([
    [['a.zip', 'b.zip'], 'several packages: a.zip, b.zip'],
    [['mercury-plugin-win32-x64.tgz'], 'no package for linux-x64. It has mercury-plugin-win32-x64.tgz'],
  ])('no guess is made among %j', async (names, why) => {
    expect((await refusal(source, (await release(names)).options())).message).toContain(why);
  });

  test('a private asset is fetched through the API, with the token', async () => {
    const { options, seen } = await release(['a.zip']);
    await stage(source, options('hush'));
    expect(seen).toMatchObject([
      { path: LATEST, authorization: 'Bearer hush' },
      { path: '/asset/a.zip', authorization: 'Bearer hush', accept: 'application/octet-stream' },
    ]);
  });

  test('the token does not go with an asset that claims another origin', async () => {
    const { options, seen } = await release(['a.zip'], { url: 'https://other.example/a.zip' });
    await stage(source, options('hush'));
    expect([seen[1]!.path, seen[1]!.authorization]).toEqual(['/public/a.zip', undefined]);
  });

  test('the digest of an asset is checked', async () => {
    const { options } = await release(['a.zip'], { digest: `sha256:${'0'.repeat(64)}` });
    expect(await refusal(source, options())).toMatchObject({ code: 'CHECKSUM_MISMATCH' });
  });

  test.each([
    [
      { status: 403, headers: { 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': 4e9 } },
      undefined,
      'RATE_LIMITED',
      /in \d+ min, or set GITHUB_TOKEN/,
    ],
    [{ status: 429, headers: { 'retry-after': 120 } }, 'hush', 'RATE_LIMITED', /in 2 min\.$/],
    [
      { status: 429, headers: { 'x-ratelimit-remaining': 40, 'x-ratelimit-reset': 4e9 } },
      'hush',
      'RATE_LIMITED',
      /in 1 min\.$/,
    ],
    [{ status: 404 }, undefined, 'NOT_FOUND', /private/],
    [{ status: 401 }, 'hush', 'DOWNLOAD_FAILED', /expired/],
    [{ body: Buffer.from('<html>') }, undefined, 'DOWNLOAD_FAILED', /GITHUB_API_URL/],
  ])('a failure of the API is explained (%#)', async (reply, token, code, hint) => {
    const { options, routes } = await release([]);
    routes[LATEST] = reply;
    expect(await refusal(source, options(token))).toMatchObject({ code, hint: expect.stringMatching(hint) });
  });
});
