import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ECHO_SERVER } from '../../../test/support/echo-server.ts';
import { tempDir } from '../../../test/support/files.ts';
import { openHost, OWNER } from '../../../test/support/host.ts';
import { serve } from '../../../test/support/loopback.ts';
import { lacksJail } from '../../../test/support/programs.ts';

function signedBundle(version = '1.0.0') {
  const dir = tempDir({
    'server/index.mjs': ECHO_SERVER,
    'manifest.json': {
      manifest_version: '0.3',
      name: 'Files',
      version,
      server: {
        type: 'node',
        mcp_config: {
          command: 'node',
          args: ['${__dirname}/server/index.mjs', '--note=${user_config.note}', '${user_config.folders}'],
          env: { DEPTH: '${user_config.depth}', NOTE: '${user_config.note}' },
        },
      },
      user_config: {
        folders: { type: 'directory', multiple: true, required: true },
        depth: { type: 'number', default: 2, max: 9 },
        note: { type: 'string' },
      },
    },
  });
  const file = join(tempDir(), 'files.mcpb');
  execFileSync('python3', ['-m', 'zipfile', '-c', file, 'manifest.json', 'server'], { cwd: dir });
  appendFileSync(file, 'MCPB_SIG_V1\x04\0\0\0signMCPB_SIG_END');
  return file;
}

test.skipIf(await lacksJail())(
  'a signed bundle installs, and reaches just the folders that its setting names',
  async () => {
    const { host } = await openHost();
    const base = tempDir({ 'my work/a.txt': 'A', 'other/b.txt': 'B' });
    const [work, other] = [join(base, 'my work'), join(base, 'other')];
    const echo = (read) => host.tools.call('files__echo', { read }, OWNER);
    expect(await host.plugins.install(signedBundle())).toMatchObject({ id: 'files', status: 'needs-setup' });

    const { state } = await host.settings.begin('files', 'setup');
    const refused = await host.settings.advance('files', state, { type: 'value', value: join(base, 'none') });
    expect(JSON.stringify(refused)).toContain('does not exist');
    await host.settings.advance('files', refused.state, { type: 'value', value: work });
    const { data } = await echo(join(work, 'a.txt'));
    expect(data).toMatchObject({ args: [work], env: { DEPTH: '2' }, read: 'A' });
    expect(data.env.NOTE).toBeUndefined();
    expect(await echo(join(other, 'b.txt'))).toMatchObject({ ok: false });

    await host.settings.set('files', 'folders', `"${work}" ${other}`);
    expect((await echo(join(other, 'b.txt'))).data).toMatchObject({ args: [work, other], read: 'B' });
    await host.settings.set('files', 'folders', other);
    expect((await host.plugins.info('files')).permissions.granted).toEqual([{ kind: 'write', target: other }]);
    await expect(host.settings.set('files', 'folders', '/')).rejects.toThrow("overlaps Plugyard's home");
    await expect(host.settings.set('files', 'depth', 10)).rejects.toMatchObject({ hint: 'The most is 9.' });
  },
);

/** An MCP Registry with 250 hosted servers, and one that is published as a bundle. */
async function serveRegistry() {
  const state = { version: '1.0.0', sha256: undefined, status: 'active', asked: [] };
  const bundles = { '1.0.0': readFileSync(signedBundle()), '2.0.0': readFileSync(signedBundle('2.0.0')) };
  const { url } = await serve((request, response) => {
    const { pathname, searchParams } = new URL(request.url, url);
    state.asked.push(pathname);
    const bundle = bundles[state.version];
    if (pathname === '/files.mcpb') return response.end(bundle);
    const fileSha256 = state.sha256 ?? createHash('sha256').update(bundle).digest('hex');
    const items = [
      {
        name: 'com.acme/files',
        version: state.version,
        packages: [{ registryType: 'mcpb', identifier: `${url}/files.mcpb`, fileSha256 }],
      },
      ...Array.from({ length: 250 }, (_, index) => ({
        name: `com.acme/maps-${index}`,
        version: '1.0.0',
        remotes: [{ url }],
      })),
    ].map((server) => ({ server, _meta: { 'io.modelcontextprotocol.registry/official': { status: state.status } } }));
    const one = items.find(
      ({ server }) => pathname === `/v0.1/servers/${encodeURIComponent(server.name)}/versions/latest`,
    );
    if (one) return response.end(JSON.stringify(one));
    if (pathname !== '/v0.1/servers') return response.writeHead(404).end();
    const found = items.filter(({ server }) => server.name.includes(searchParams.get('search') ?? ''));
    const start = Number(searchParams.get('cursor'));
    const end = start + Math.min(Number(searchParams.get('limit')), 100);
    response.end(
      JSON.stringify({
        servers: found.slice(start, end),
        metadata: end < found.length ? { nextCursor: String(end) } : {},
      }),
    );
  });
  return { url, state };
}

test("a registry's servers are searched page by page, and only once it is added", async () => {
  const { host } = await openHost();
  const { url, state } = await serveRegistry();
  await expect(host.plugins.preview('com.acme/files')).rejects.toMatchObject({
    remedy: { action: 'add-source', source: 'mcp-registry' },
  });
  expect(await host.sources.add(url, { name: 'ours' })).toMatchObject({ url: `${url}/v0.1`, isRegistry: true });

  const { found, more } = await host.plugins.search('maps', { page: 4 });
  expect([found.length, found[0].id, found[0].source, more]).toEqual([30, 'com.acme/maps-90', 'ours', true]);
  expect((await host.plugins.search('acme 249')).found).toMatchObject([
    { id: 'com.acme/maps-249', plugin: 'maps-249' },
  ]);

  state.asked.length = 0;
  const page = (offset) => host.browse.market({ text: 'maps', offset, limit: 20 });
  await expect.poll(async () => (await page(20)).items[0]?.id).toBe('com.acme/maps-20');
  expect(state.asked).toHaveLength(1);
  await expect.poll(() => page(240)).toMatchObject({ items: { length: 10 }, more: false });
});

test('a server is installed and updated by its name, and a wrong checksum or a removed server is refused', async () => {
  const { host } = await openHost();
  const { url, state } = await serveRegistry();
  await host.sources.add(`${url}/v0.1/servers`);
  await host.plugins.install('com.acme/files');
  expect((await host.plugins.search('files')).found).toMatchObject([{ installed: '1.0.0' }]);
  expect(await host.plugins.previewUpdate('files')).toBeNull();

  Object.assign(state, { version: '2.0.0', sha256: '0'.repeat(64) });
  await expect(host.plugins.update('files')).rejects.toMatchObject({ code: 'CHECKSUM_MISMATCH' });
  Object.assign(state, { sha256: undefined, status: 'deleted' });
  await expect(host.plugins.update('files')).rejects.toThrow('removed this server');
  state.status = 'active';
  expect(await host.plugins.update('files')).toMatchObject({ version: '2.0.0' });
});

test('a server.json installs from a file, sends no header for an unset key, and a fault in it names its line', async () => {
  const { host } = await openHost();
  const sent = [];
  const { url } = await serve((request, response) => {
    sent.push(request.headers.authorization);
    response.writeHead(500).end();
  });
  const server = {
    name: 'com.acme/mcp',
    version: '1.0.0',
    remotes: [{ url, headers: [{ name: 'Authorization', isSecret: true }] }],
  };
  const dir = tempDir({ 'server.json': `\uFEFF${JSON.stringify(server)}`, 'bad.json': '{\n"remotes": [\n}' });
  expect(await host.plugins.install('server.json', { cwd: dir })).toMatchObject({
    id: 'acme',
    formatLabel: 'MCP Registry',
  });
  expect([...new Set(sent)]).toEqual([undefined]);
  await expect(host.plugins.install('bad.json', { cwd: dir })).rejects.toMatchObject({ issues: [{ line: 3 }] });
});
