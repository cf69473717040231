import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deferred } from '@plugyard/core';
import type { HostEvent } from '@plugyard/host';
import { describe, expect, test } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { OWNER, openHost } from '../../../test/support/host.ts';
import { serve } from '../../../test/support/loopback.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';
import { approve, remotePlugin, serveOAuth } from '../../../test/support/oauth.ts';

const MINUTE_MS = 60_000;
const A_TOKEN = /token-[\da-f]{8}/;

async function installed(fields?: Record<string, object>) {
  const service = await serveOAuth();
  const clock = fakeClock();
  const opened = await openHost({ clock });
  const { host, install } = opened;
  const events: HostEvent[] = [];
  host.subscribe((event) => events.push(event));
  const outcome = await install(remotePlugin(fields?.instance ? '${URL}' : service.mcp, fields));
  await host.plugins.grant('crm', service.grant);
  const signIn = async (id = 'crm', options = {}) =>
    host.oauth.finish(await approve((await host.oauth.begin(id, options)).url));
  return {
    ...service,
    ...opened,
    clock,
    events,
    outcome,
    signIn,
    status: async () => (await host.plugins.info('crm')).status,
  };
}

async function signedIn() {
  const all = await installed();
  await all.signIn();
  return all;
}

describe('signing in', () => {
  test('goes from "needs sign-in" to a call, through a redirect to loopback, and signing out revokes', async () => {
    const { host, outcome, call, requests, mcp, grants } = await installed();
    const remedy = { action: 'login', instance: 'crm' };
    expect(outcome).toMatchObject({ status: 'needs-sign-in', problem: { code: 'NEEDS_SIGN_IN', remedy } });

    const redirect = await approve((await host.oauth.begin('crm')).url);
    expect(await (await fetch(redirect)).text()).toContain('Signed in to crm.');
    expect(await host.oauth.wait('crm')).toMatchObject({ status: 'running' });
    expect(await call('crm__whoami')).toMatchObject({ text: 'ann' });
    expect(requests.flatMap(({ form }) => form.get('resource') ?? [])).toEqual([mcp, mcp]);
    await expect(fetch(redirect)).rejects.toThrow('fetch failed');
    await expect(host.plugins.setRemote('crm', true)).rejects.toThrow('its tokens stay on this machine');

    expect(await host.oauth.signOut('crm')).toMatchObject({ revoked: true, status: 'needs-sign-in' });
    expect([grants.size, (await host.plugins.info('crm')).signIn]).toEqual([0, { signedIn: false }]);
  });

  test('keeps an account for each instance, and lets no token out', async () => {
    const { host, home, control, signIn, call, events, grant } = await signedIn();
    await host.instances.add('crm', 'work');
    await host.plugins.grant('crm@work', grant);
    control.user = 'bob';
    await signIn('crm@work');
    const names = (await host.tools.list(OWNER)).map(({ name }) => name).filter((name) => name.endsWith('whoami'));
    expect(await Promise.all(names.map((name) => call(name)))).toMatchObject([{ text: 'ann' }, { text: 'bob' }]);

    const leaked = await call('crm__leak');
    expect(leaked).toMatchObject({ ok: true, masked: { settings: ['its sign-in token'] } });
    const shown = [
      leaked,
      events,
      await host.calls.list(),
      await host.plugins.logs('crm'),
      await host.plugins.info('crm'),
    ];
    expect(JSON.stringify(shown)).not.toMatch(A_TOKEN);
    const files = readdirSync(home, { withFileTypes: true }).filter((entry) => entry.isFile());
    expect(files.filter(({ name }) => A_TOKEN.test(readFileSync(join(home, name), 'latin1')))).toEqual([]);
  });

  test('takes only its own redirect, however it is pasted, and only for a while', async () => {
    const { host, clock, call } = await signedIn();
    const stale = await approve((await host.oauth.begin('crm')).url);
    const redirect = await approve((await host.oauth.begin('crm')).url);
    for (const wrong of [
      stale,
      '',
      'a-bare-code',
      redirect.replace(/&state.*/, ''),
      redirect.replace(/code=[^&]*&/, ''),
    ])
      await expect(host.oauth.finish(wrong, { id: 'crm' }), wrong).rejects.toMatchObject({ code: 'INPUT_INVALID' });
    expect(await host.oauth.finish(`\uFEFF "${redirect.slice('http://'.length)}#_=_"\r\n`)).toMatchObject({
      id: 'crm',
    });

    const denied = (await approve((await host.oauth.begin('crm')).url)).replace(/code=[^&]*/, 'error=access_denied');
    await expect(host.oauth.finish(denied)).rejects.toThrow('refused (access_denied)');
    const late = await approve((await host.oauth.begin('crm')).url);
    clock.advance(15 * MINUTE_MS);
    await expect(host.oauth.finish(late)).rejects.toMatchObject({ code: 'TIMED_OUT' });
    expect(await call('crm__whoami')).toMatchObject({ text: 'ann' });
  });

  test('that still waits does not hold up a graceful close', async () => {
    const { host } = await installed();
    await host.oauth.begin('crm');
    const waiting = host.oauth.wait('crm').catch((error: unknown) => error);
    await host.close({ graceMs: 10 * MINUTE_MS });
    expect(await waiting).toMatchObject({ code: 'CANCELLED' });
  });

  test('asks for more scope, keeps the scope that it has, and lets other tools work meanwhile', async () => {
    const { call, signIn, status, requests } = await signedIn();
    expect(await call('crm__write')).toMatchObject({
      error: { code: 'NEEDS_SIGN_IN', message: expect.stringContaining('more scope than you gave it: write') },
    });
    expect(await status()).toBe('needs-sign-in');
    expect(await call('crm__whoami')).toMatchObject({ ok: true });
    await signIn();
    expect(requests.findLast(({ path }) => path === '/authorize')?.form.get('scope')).toBe('read write');
    expect(await call('crm__write')).toMatchObject({ ok: true });
  });

  test('reaches a private authorization server only with a grant, and opens only https', async () => {
    const { host, grant, requests, control } = await installed();
    await host.plugins.revoke('crm', grant);
    await expect(host.oauth.begin('crm')).rejects.toMatchObject({
      code: 'NETWORK_REFUSED',
      remedy: { action: 'grant', grant: { target: grant.hosts[0] } },
    });
    expect(requests).toEqual([]);
    await host.plugins.grant('crm', grant);
    control.metadata = { authorization_endpoint: 'file:///etc/passwd' };
    await expect(host.oauth.begin('crm')).rejects.toThrow('does not use https');
  });

  test('remembers a registered client, and shows its secret to no other issuer', async () => {
    const { host, signIn, control, requests } = await installed();
    control.metadata = { registration_endpoint: undefined };
    await expect(signIn()).rejects.toThrow('does not let a client register itself');
    const client = { clientId: 'mine', clientSecret: 'my-secret' };
    await expect(signIn('crm', { ...client, issuer: 'https://other.invalid' })).rejects.toThrow('belongs to');
    await signIn('crm', { ...client, redirectUri: 'https://mine.invalid/back' });
    expect((await host.oauth.begin('crm')).url).toMatch(/client_id=mine&.*mine\.invalid/);
    expect(requests.flatMap(({ authorization }) => authorization ?? [])).toEqual([`Basic ${btoa('mine:my-secret')}`]);
  });

  test('forgets the tokens when they cannot be revoked, and says so', async () => {
    const { host, control, call } = await signedIn();
    control.metadata = { revocation_endpoint: undefined };
    expect(await host.oauth.signOut('crm')).toMatchObject({
      revoked: false,
      reason: expect.stringContaining('no way'),
    });
    expect(await call('crm__whoami')).toMatchObject({ error: { code: 'NEEDS_SIGN_IN' } });
  });

  test('sends no token to a new address', async () => {
    const { host, mcp, signIn, call } = await installed({ instance: { config: [{ key: 'URL' }] } });
    await host.settings.set('crm', 'URL', mcp);
    await signIn();
    const sent: unknown[] = [];
    const other = await serve(({ headers }, response) => {
      sent.push(headers.authorization);
      response.writeHead(401).end();
    });
    await host.settings.set('crm', 'URL', `${other.url}/mcp`);
    // It has no OAuth metadata, so it is not said to need a sign-in.
    expect(await call('crm__whoami')).toMatchObject({ error: { code: 'NEEDS_SETUP' } });
    expect(new Set(sent)).toEqual(new Set([undefined]));
    await expect(host.oauth.begin('crm')).rejects.toThrow('offers no OAuth sign-in');
  });

  test('is asked for by a server of the older transport, which challenges only its GET', async () => {
    const { url } = await serve(({ method }, response) => {
      const challenge = { 'www-authenticate': `Bearer resource_metadata="${url}/metadata"` };
      response.writeHead(method === 'GET' ? 401 : 405, challenge).end();
    });
    const { install } = await openHost();
    expect(await install(remotePlugin(`${url}/sse`))).toMatchObject({ status: 'needs-sign-in' });
  });

  test("blames a manifest's own key, unless that is empty", async () => {
    const wrong = await installed({ headers: { Authorization: 'Bearer wrong' } });
    expect(wrong.outcome.status).toBe('needs-owner');
    expect((await installed({ headers: { Authorization: 'Bearer ${KEY}' } })).outcome.status).toBe('needs-sign-in');
  });
});

describe('renewal', () => {
  test('comes before the expiry, or after a 401, once for calls at once, and restarts nothing', async () => {
    const { call, clock, renewals, seen, expireTokens } = await signedIn();
    const before = { ...seen };
    const callAtOnce = async () => (await Promise.all([1, 2, 3].map(() => call('crm__whoami')))).map(({ ok }) => ok);
    // Calls in between keep it from being stopped as idle.
    for (let step = 0; step < 29; step++) {
      clock.advance(2 * MINUTE_MS);
      await call('crm__whoami');
    }
    expect(renewals()).toBe(0);
    clock.advance(1.5 * MINUTE_MS);
    expect([await callAtOnce(), renewals(), seen]).toEqual([[true, true, true], 1, before]);
    expireTokens();
    expect([await callAtOnce(), renewals(), seen.handshakes]).toEqual([[true, true, true], 2, before.handshakes]);
  });

  test('that fails in passing signs nobody out', async () => {
    const { call, clock, control, host } = await signedIn();
    control.failWith = (response) => response.destroy();
    clock.advance(59.5 * MINUTE_MS);
    expect(await call('crm__whoami')).toMatchObject({ ok: true });
    clock.advance(MINUTE_MS);
    const failures: (typeof control.failWith)[] = [
      control.failWith,
      (response) => response.writeHead(503).end('<html>'),
      (response) => response.end('access_token=token-0123456789'),
    ];
    for (control.failWith of failures) {
      const result = await call('crm__whoami');
      expect(result).toMatchObject({
        error: { code: 'SIGN_IN_FAILED', hint: expect.stringContaining('still signed in') },
      });
      expect(JSON.stringify(result)).not.toContain('access_tok');
    }
    control.failWith = undefined;
    expect(await call('crm__whoami')).toMatchObject({ ok: true });
    expect((await host.plugins.info('crm')).signIn).toEqual({ signedIn: true });
  });

  test('that gets invalid_grant signs the owner out, and says so once', async () => {
    const { call, grants, events, renewals, status, host } = await signedIn();
    grants.clear();
    const results = [...(await Promise.all([call('crm__whoami'), call('crm__whoami')])), await call('crm__whoami')];
    for (const result of results) expect(result).toMatchObject({ error: { code: 'NEEDS_SIGN_IN' } });
    const told = events.filter(({ type }) => type === 'signed-out');
    expect(told).toMatchObject([{ error: { message: expect.stringContaining('invalid_grant') } }]);
    expect([renewals(), await status()]).toEqual([1, 'needs-sign-in']);
    expect(JSON.stringify([told, await host.plugins.logs('crm')])).not.toMatch(A_TOKEN);
  });

  test('is saved even if the call is cancelled and the host closes', async () => {
    const { host, home, control, expireTokens, renewals } = await signedIn();
    const [spent, release] = [deferred(), deferred()];
    control.beforeTokens = () => (spent.resolve(), release.promise);
    expireTokens();
    const cancel = new AbortController();
    const result = host.tools.call('crm__whoami', {}, { ...OWNER, signal: cancel.signal });
    await spent.promise;
    cancel.abort();
    expect(await result).toMatchObject({ error: { code: 'CANCELLED' } });
    const closed = host.close();
    setTimeout(release.resolve, 50);
    await closed;
    const next = await openHost({ home, clock: fakeClock() });
    expect([await next.call('crm__whoami'), renewals()]).toMatchObject([{ text: 'ann' }, 1]);
  });

  test('of client credentials repeats their grant', async () => {
    const { host, call, expireTokens } = await installed();
    await expect(host.oauth.signInAsClient('crm', { clientId: 'robot' })).rejects.toThrow('its secret or private key');
    await expect(host.oauth.signInAsClient('crm', { clientId: 'robot', privateKey: 'no key' })).rejects.toThrow(
      'cannot be used',
    );
    await host.oauth.signInAsClient('crm', { clientId: 'robot', clientSecret: 'robot-secret' });
    expireTokens();
    expect(await call('crm__whoami')).toMatchObject({ text: 'robot' });
  });
});

test("a manifest's own sign-in takes a pasted code, fills only what came back, and heeds reauthorize", async () => {
  const { issuer, grant, control } = await serveOAuth();
  const { host, install, call } = await openHost();
  const stores = { refresh_token: 'refresh', uid: 'uid', access_token: 'access' };
  await install({
    'mosael.plugin.json': mosaelManifest({
      runtime: { kind: 'process', entry: 'main.mjs' },
      instance: {
        credentials: [
          { key: 'app' },
          { key: 'refresh' },
          { key: 'uid', required: false, secret: false },
          { key: 'access', required: false },
        ],
        oauth: {
          authorize_url: `${issuer}/authorize?x=1`,
          token_url: `${issuer}/token`,
          client_id_field: 'app',
          stores,
        },
      },
      tools: { expose: 'all', declare: [{ name: 'go', description: 'Goes.' }] },
    }),
    'main.mjs': `
      import { readFileSync } from 'node:fs';
      const { UID, ACCESS } = process.env;
      const answer = { ok: true, output: { uid: UID, isKept: ACCESS === 'typed-by-hand' } };
      console.log(JSON.stringify({ ...answer, ...JSON.parse(readFileSync(0)).input }));`,
  });
  await expect(host.oauth.begin('demo')).rejects.toMatchObject({ code: 'NEEDS_SETUP' });
  await host.plugins.grant('demo', grant);
  await host.settings.set('demo', 'app', 'the-app');
  await host.settings.set('demo', 'access', 'typed-by-hand');
  expect(await call('demo__go')).toMatchObject({ error: { code: 'NEEDS_SIGN_IN' } });
  expect((await host.plugins.info('demo')).permissions.declared).toContainEqual(
    expect.objectContaining({ key: `sign-in:${issuer}` }),
  );

  expect(await host.oauth.begin('demo')).toMatchObject({
    paste: 'code',
    url: expect.stringMatching(/\?x=1&.*client_id=the-app&.*redirect_uri=oob&/),
  });
  control.failWith = (response) => response.end('{"refresh_token": "a-new-token", "uid": 4711}');
  await expect(host.oauth.finish('the-code')).rejects.toMatchObject({ code: 'INPUT_INVALID' });
  await host.oauth.finish(' the-code\n', { id: 'demo' });

  const statusAfter = async (input: object) => (
    await call('demo__go', input), (await host.plugins.info('demo')).status
  );
  const refusal = { ok: false, error: 'No.' };
  expect(await statusAfter({ ...refusal, reauthorize: true, state: { refresh: 'a-newer-token' } })).toBe(
    'needs-sign-in',
  );
  expect(await statusAfter(refusal)).toBe('needs-sign-in');
  expect(await statusAfter({})).toBe('running');
  expect(await call('demo__go')).toMatchObject({ data: { uid: '4711', isKept: true } });
});
