import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HostOptions, ToolResult } from '@plugyard/host';
import { describe, expect, test } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { printedHint } from '../../../test/support/hints.ts';
import { openHost, TEST_ENV } from '../../../test/support/host.ts';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';
import { lacks } from '../../../test/support/programs.ts';
import {
  archiveOf,
  errorOf,
  JAILED_KINDS,
  KINDS,
  type Kind,
  LOCAL_KINDS,
  openProbe,
  type ProbeOptions,
  probeFiles,
  probeSource,
  startHostProcess,
} from './probe-plugins.ts';
import { dataOf } from './sample-plugins.ts';

const withJail = describe.skipIf(lacks('bwrap'));
const hintOf = (result: ToolResult) => printedHint(errorOf(result));
const isMosael = (kind: Kind) => kind === 'Mosael server' || kind === 'script';

/** The probe in a Plugyard home that lies in an owner's home, with a marker in each place that it must not see. */
async function amongMarkers(kind: Kind) {
  const owner = tempDir({ 'diary.txt': 'marker', 'Documents/notes.txt': 'marker' });
  const home = join(owner, '.plugyard');
  const probe = await openProbe(kind, { host: { home, env: { ...TEST_ENV, HOME: owner } } });
  await probe.host.secrets.set('demo', 'API_KEY', 'makes-a-key-file');
  writeFiles(home, { 'data/other/token': 'marker' });
  const own = ['plugyard.db', 'secrets.key', 'data/other/token'].map((name) => join(home, name));
  const [diary, documents] = [join(owner, 'diary.txt'), join(owner, 'Documents')];
  const notes = join(documents, 'notes.txt');
  expect([...own, diary, notes].filter((path) => !existsSync(path))).toEqual([]);
  return { ...probe, owner, own, diary, documents, notes };
}

/** The probe, and a server on loopback to which every name leads. */
async function besideServer(kind: Kind, options: ProbeOptions = {}) {
  const requests: string[] = [];
  const server = await serve((request, response) => response.end(String(requests.push(request.headers.host!))));
  const network = routeToLoopback(server.port, { 'nas.example.test': ['192.168.1.9'] });
  return { ...(await openProbe(kind, { ...options, host: { network } })), ...server, requests };
}

withJail.each(LOCAL_KINDS)('a %s', (kind) => {
  test("reads nothing of the owner's, of Plugyard's or of another plugin's, until a folder is granted", async () => {
    const { host, look, info, owner, own, diary, documents, notes } = await amongMarkers(kind);
    for (const path of own) expect(hintOf(await look('read', { path }))).toContain(`${path} is in Plugyard's home`);
    expect(hintOf(await look('read', { path: diary }))).toContain(`--read ${diary}`);
    const hint = `To allow it, grant read access to ${documents}.`;
    expect(hintOf(await look('read', { path: notes }))).toBe(
      `${notes} is outside the folders that the plugin may read. ${hint} Run: plugyard plugins grant demo --read ${documents}`,
    );
    expect((await info()).refusals[0]).toMatchObject({
      hint,
      remedy: { action: 'grant', instance: 'demo', grant: { kind: 'read', target: documents } },
    });

    await expect(host.plugins.grant('demo', { read: [owner] })).rejects.toMatchObject({ code: 'NOT_ALLOWED' });
    await host.plugins.grant('demo', { read: [documents] });
    expect(dataOf(await look('read', { path: notes }))).toEqual({ text: 'marker' });
    await host.plugins.revoke('demo', { read: [documents] });
    expect(await look('read', { path: notes })).toMatchObject({ ok: false });
  });

  test('writes only its own data, until a folder is granted for writing', async () => {
    const { host, look, info, dataDir, documents, notes, diary } = await amongMarkers(kind);
    const path = join(documents, 'new.txt');
    if (kind !== 'Mosael server') dataOf(await look('write', { path: join(dataDir, 'mine') }));
    await look('write', { path: diary });
    expect(hintOf(await look('write', { path: join((await info()).folders.package, 'lib.mjs') }))).toContain(
      'read-only',
    );
    expect(hintOf(await look('write', { path: 'cache.json' }))).toMatch(/data folder|dataDir/);
    expect(hintOf(await look('write', { path }))).toContain(`grant demo --write ${documents}`);
    await host.plugins.grant('demo', { read: [documents] });
    expect(hintOf(await look('write', { path: notes }))).toContain(`grant demo --write ${documents}`);
    expect([existsSync(path), readFileSync(notes, 'utf8'), readFileSync(diary, 'utf8')]).toEqual([
      false,
      'marker',
      'marker',
    ]);
    await host.plugins.grant('demo', { write: [documents] });
    await look('write', { path });
    expect(readFileSync(path, 'utf8')).toBe('from the plugin');
  });

  test('is granted a single file, by a path under ~, and sees nothing beside it', async () => {
    const { host, look, diary, notes } = await amongMarkers(kind);
    expect(await host.plugins.grant('demo', { write: ['~/diary.txt'] })).toEqual([{ kind: 'write', target: diary }]);
    dataOf(await look('write', { path: diary }));
    expect(dataOf(await look('read', { path: diary }))).toEqual({ text: 'from the plugin' });
    expect(await look('read', { path: notes })).toMatchObject({ ok: false });
    expect(await host.plugins.revoke('demo', { write: ['~/diary.txt'] })).toEqual([]);
  });

  test('cannot signal the host', async () => {
    const { look } = await openProbe(kind);
    expect(errorOf(await look('signal', { pid: process.pid })).code).toBe('TOOL_FAILED');
  });
});

test.each(['', '.plugyard'])(
  "a thread reads none of those files when the host runs in the owner's ~/%s",
  async (folder) => {
    const { home, owner, own, diary, notes } = await amongMarkers('thread');
    const paths = [...own, diary, notes];
    const { results } = startHostProcess(
      home,
      paths.map((path) => ['demo__look', { op: 'read', path }]),
      join(owner, folder),
    );
    expect((await results()).map((result) => errorOf(result).message)).toEqual(
      paths.map(() => expect.stringContaining('may not read')),
    );
  },
);

test('a grant that cannot work is refused with the reason', async () => {
  const { host, info } = await openProbe('script');
  const grant = (request: object) => host.plugins.grant('demo', request);
  for (const path of ['', '   ', '.', 'Documents', '~other/Documents', '/tmp/a\0b'])
    await expect(grant({ read: [path] })).rejects.toThrow('is not an absolute path');
  await expect(grant({ read: ['/no/such/file'] })).rejects.toThrow('does not exist');
  await expect(grant({ write: ['/dev/null'] })).rejects.toThrow('neither a file nor a folder');
  for (const local of ['localhost', 'LOCALHOST.', '127.0.0.1', '127.1', '[::1]'])
    await expect(grant({ hosts: ['api.example.test', local] })).rejects.toThrow('needs a port');
  expect((await info()).permissions.granted).toEqual([]);
});

withJail.each(JAILED_KINDS)('the network of a %s', (kind) => {
  const declared = {
    manifest: { permissions: isMosael(kind) ? ['network:weather'] : { network: ['*.example.test'] } },
  };

  test('is none unless declared, and the error gives the manifest line and the grant', async () => {
    const { host, look, requests } = await besideServer(kind);
    const hint = hintOf(await look('fetch', { url: 'http://api.example.test/' }));
    expect(hint).toContain(isMosael(kind) ? '["network:api.example.test"]' : '"network": ["api.example.test"]');
    expect(hint).toContain('grant demo --host api.example.test');
    expect(requests).toEqual([]);
    await host.plugins.grant('demo', { hosts: ['api.example.test'] });
    dataOf(await look('fetch', { url: 'http://api.example.test/' }));
    expect(hintOf(await look('fetch', { url: 'http://other.example.test/' }))).toContain('--host other.example.test');
    expect(requests).toEqual(['api.example.test']);
  });

  test("reaches declared hosts with plain fetch, and the host's loopback and private addresses only by a grant", async () => {
    const { host, look, url, port, requests } = await besideServer(kind, declared);
    dataOf(await look('fetch', { url: 'http://api.example.test/' }));
    expect(hintOf(await look('fetch', { url }))).toContain(`grant demo --host 127.0.0.1:${port}`);
    expect(hintOf(await look('fetch', { url: 'http://nas.example.test/' }))).toContain(
      'grant demo --host nas.example.test',
    );
    expect(hintOf(await look('fetch', { url: 'http://api.example.test:8443/' }))).toContain(
      '--host api.example.test:8443',
    );
    expect(requests).toEqual(['api.example.test']);
    await host.plugins.grant('demo', { hosts: [`127.0.0.1:${port}`, 'nas.example.test', 'api.example.test:8443'] });
    for (const allowed of [url, 'http://nas.example.test/', 'http://api.example.test:8443/'])
      dataOf(await look('fetch', { url: allowed }));
    expect(requests).toHaveLength(4);
  });

  test("is the host's own by a grant, which info owns up to", async () => {
    const { host, look, info, url } = await besideServer(kind);
    expect((await info()).permissions.enforced).toMatchObject({ by: 'jail', gaps: [] });
    expect(await look('fetch', { url })).toMatchObject({ ok: false });
    await host.plugins.grant('demo', { hostNetwork: true });
    expect(dataOf(await look('fetch', { url }))).toEqual({ text: '1' });
    expect((await info()).permissions.enforced.gaps.join(' ')).toMatch(/not restricted.*display/);
  });
});

withJail.each(['thread', 'archived module'] as const)('ctx.fetch in a %s', (kind) => {
  test('reaches declared hosts, and no private address even if granted', async () => {
    const { host, look, info, url, port, requests } = await besideServer(kind, {
      manifest: { permissions: { network: ['api.example.test'] } },
    });
    dataOf(await look('ctxFetch', { url: 'http://api.example.test/' }));
    expect(hintOf(await look('ctxFetch', { url: 'http://other.example.test/' }))).toContain(
      '"network": ["other.example.test"]',
    );
    const grantLocal = host.plugins.grant('demo', { hosts: [`127.0.0.1:${port}`] });
    if ((await info()).permissions.enforced.by === 'jail')
      expect((await grantLocal)[0]?.limit).toContain('ctx.fetch never');
    else await expect(grantLocal).rejects.toThrow('ctx.fetch never reaches');
    await host.plugins.grant('demo', { hosts: ['nas.example.test', 'other.example.test'] });
    for (const local of [url, 'http://nas.example.test/'])
      expect(hintOf(await look('ctxFetch', { url: local }))).toContain('ctx.fetch never reaches');
    dataOf(await look('ctxFetch', { url: 'http://other.example.test/' }));
    expect(requests).toEqual(['api.example.test', 'other.example.test']);
  });
});

withJail('the jail', () => {
  test.each([
    ['Mercury server', 'fetch'],
    ['thread', 'ctxFetch'],
  ] as const)("lets a %s reach a declared provider's local address, and not its neighbour", async (kind, op) => {
    const [provider, neighbour] = [
      await serve((_, response) => response.end('model')),
      await serve((_, response) => response.end()),
    ];
    const { host, look } = await openProbe(kind, { manifest: { permissions: { providers: { openai: 'Chat' } } } });
    await host.providers.set('openai', { apiKey: 'key', baseUrl: `${provider.url}/v1` });
    expect(dataOf(await look(op, { url: provider.url }))).toEqual({ text: 'model' });
    expect(await look(op, { url: neighbour.url })).toMatchObject({ ok: false });
  });

  test('publishes a port that the plugin listens on, and info shows it', async () => {
    const { server, port, url } = await serve(() => {});
    server.close();
    const { look, info } = await openProbe('Mercury server');
    await look('listen', { port });
    await expect.poll(async () => (await info()).ports).toEqual([{ port, published: true }]);
    expect(await (await fetch(url)).text()).toBe('inside');
  });

  test.each([true, false])('gives the desktop variables only with the permission (%s)', async (desktop) => {
    const env = { ...TEST_ENV, XDG_SESSION_TYPE: 'x11' };
    const { look, info } = await openProbe('Mercury server', { manifest: { permissions: { desktop } }, host: { env } });
    expect(dataOf(await look('env')).XDG_SESSION_TYPE).toBe(desktop ? 'x11' : undefined);
    expect((await info()).permissions.enforced.gaps).toHaveLength(Number(desktop));
  });

  test.each(JAILED_KINDS)('ends a runaway %s alone', async (kind) => {
    const { host, call, install, look } = await openProbe(kind);
    await host.config.set('memoryLimitMb', 128);
    await install(await probeFiles('Mercury server', { manifest: { id: 'other' } }));
    const before = dataOf(await call('other__look', { op: 'start' }));
    expect(errorOf(await look('grow')).message).toContain('128 MB');
    expect(dataOf(await call('other__look', { op: 'start' }))).toEqual(before);
  });

  test('is tried by doctor', async () => {
    const { ok, checks } = await (await openHost()).host.doctor();
    expect([ok, checks[0]]).toMatchObject([true, { name: 'jail', detail: expect.stringContaining('real jail') }]);
  });
});

withJail('an innocent error', () => {
  test.each(KINDS)('of a %s gets no hint of a refusal', async (kind) => {
    const { look, info, dataDir } = await openProbe(kind);
    const existing = tempDir({ 'notes.txt': '' });
    const missing = (path: string) => `ENOENT: no such file or directory, open '${path}'`;
    const messages = [
      'No such city.',
      `Could not parse ${existing}/notes.txt`,
      ...[
        join(dataDir, 'missing'),
        join((await info()).folders.package, 'missing'),
        '/no/such/folder',
        '/tmp/no-such-file',
      ].map(missing),
      ...(kind === 'HTTP server' ? [missing(`${existing}/notes.txt`)] : []),
      ...(kind === 'HTTP server' || kind === 'thread' ? ['connect ECONNREFUSED 127.0.0.1:5432'] : []),
      ...(kind === 'thread' || kind === 'archived module' ? [] : [missing('/usr/share/no-such-file')]),
    ];
    for (const message of messages)
      expect([message, hintOf(await look('fail', { message }))]).toEqual([message, undefined]);
    expect((await info()).refusals).toEqual([]);
  });
});

withJail('a module from a folder', () => {
  test('is jailed, so its own fetch is refused and a fatal allocation ends only itself, unless the owner chooses the thread', async () => {
    const { url } = await serve((_, response) => response.end('reached'));
    const prelude = `if (JSON.parse(process.env.MERCURY_PLUGIN_SETTINGS).city) 'x'.repeat(150e6).split('');`;
    const { host, install, call } = await openHost();
    await install(await probeFiles('thread', { prelude }));
    const enforcer = async () => (await host.plugins.info('demo')).permissions.enforced.by;
    const fetched = () => call('demo__look', { op: 'fetch', url });
    expect([await enforcer(), await fetched()]).toMatchObject(['jail', { ok: false }]);

    await host.config.set('jailModules', false);
    expect([await enforcer(), await fetched()]).toMatchObject(['thread', { data: { text: 'reached' } }]);
    await host.config.set('jailModules', '');
    await host.settings.set('demo', 'city', 'Oslo');
    expect((await host.plugins.info('demo')).problem?.code).toMatch(/PLUGIN_CRASHED|START_FAILED/);
  });

  test('falls back on the thread only with consent, if the jail breaks after its install', async () => {
    const { home, install } = await openHost();
    await install(await probeFiles('thread'));
    const { host, call } = await openHost({ home, jail: false });
    expect(errorOf(await call('demo__look', { op: 'echo' })).code).toBe('SANDBOX_UNAVAILABLE');
    expect(await host.plugins.enable('demo', { unconfined: true })).toMatchObject({ status: 'running' });
  });
});

describe.each<[string, () => Partial<HostOptions>, RegExp]>([
  ['jail: false', () => ({ jail: false }), /jail: false/],
  ['no bwrap on the PATH', () => ({ env: { ...TEST_ENV, PATH: tempDir() } }), /bubblewrap is not installed/],
])('with %s', (_, noJail, cause) => {
  const server = (version: string) => probeFiles('Mercury server', { manifest: { version } });

  test('a folder installs, and the preview and doctor say what is not enforced', async () => {
    const { host, call } = await openHost(noJail());
    const preview = await host.plugins.preview(await probeSource('script'));
    expect(preview).toMatchObject({
      needsUnconfined: false,
      enforcement: {
        by: 'none',
        gaps: [expect.stringContaining('not restricted')],
        jailProblem: { cause: expect.stringMatching(cause) },
      },
    });
    await host.plugins.install(preview);
    const folder = tempDir({ 'notes.txt': 'marker' });
    expect(dataOf(await call('demo__look', { op: 'read', path: join(folder, 'notes.txt') }))).toEqual({
      text: 'marker',
    });
    expect(hintOf(await call('demo__look', { op: 'read', path: join(folder, 'missing') }))).toBeUndefined();
    const { ok, checks } = await host.doctor();
    expect([ok, checks[0]]).toMatchObject([false, { detail: expect.stringMatching(cause), cure: expect.any(String) }]);
    expect(JSON.stringify(checks)).not.toContain('undefined');
  });

  test('a module from a folder runs in a thread, and the owner is told why', async () => {
    const { host, install } = await openHost(noJail());
    expect(await install(await probeFiles('thread'))).toMatchObject({ status: 'running' });
    expect((await host.plugins.info('demo')).permissions.enforced).toMatchObject({
      by: 'thread',
      jailProblem: { cause: expect.stringMatching(cause) },
    });
  });

  test("an archive needs its own yes, which lasts across updates and is not a folder's", async () => {
    const { host, install, call } = await openHost(noJail());
    await install(await server('1.0.0'));
    await host.plugins.enable('demo', { unconfined: true });
    const archive = await archiveOf(await server('1.1.0'));
    await expect(host.plugins.install(archive)).rejects.toMatchObject({ code: 'CONSENT_REQUIRED' });
    await host.plugins.install(archive, { unconfined: true });
    await host.plugins.install(await archiveOf(await server('1.2.0')));
    expect(dataOf(await call('demo__look', { op: 'env' })).MERCURY_PLUGIN_VERSION).toBe('1.2.0');
  });

  withJail('after an install that had the jail', () => {
    test.each(['archived module', 'Mercury server', 'script'] as const)(
      'a %s stops, and that is no crash',
      async (kind) => {
        const { home } = await openProbe(kind);
        const clock = fakeClock();
        const { host, call } = await openHost({ ...noJail(), home, clock });
        for (let round = 1; round <= 7; round++) {
          expect(errorOf(await call('demo__look', { op: 'echo' }))).toMatchObject({
            code: 'SANDBOX_UNAVAILABLE',
            message: expect.stringMatching(cause),
            remedy: { action: 'enable', instance: 'demo', unconfined: true },
          });
        }
        expect((await host.plugins.info('demo')).status).not.toMatch(/disabled|restarting/);
        await host.plugins.enable('demo', { unconfined: true });
        expect(await call('demo__look', { op: 'echo' })).toMatchObject({ ok: true });
      },
    );
  });
});
