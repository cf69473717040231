import { once } from 'node:events';
import Provider from 'oidc-provider';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from './support/chromium.ts';
import { openCli } from './support/cli.ts';
import { fakeClock } from './support/clock.ts';
import { openHost } from './support/host.ts';
import { serve } from './support/loopback.ts';
import { approve, remotePlugin, serveOAuth, serveProtected } from './support/oauth.ts';
import { BROWSER, lacks } from './support/programs.ts';

/** Starts `plugins login`, with no terminal, and gives the address that it prints. */
async function startLogin(cli: ReturnType<typeof openCli>) {
  const child = cli.start(['plugins', 'login', 'crm', '--no-browser']);
  onTestFinished(() => void child.kill());
  const closed = once(child, 'close');
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (printed += chunk));
  await expect.poll(() => printed).toMatch(/^http.*\n/m);
  return { child, url: /^http.*/m.exec(printed)![0], ended: closed.then(([code]) => ({ code, printed })) };
}

test.skipIf(lacks(BROWSER))('Chromium signs in at a real oidc-provider, which then renews and revokes', async () => {
  const { url: issuer, port, server } = await serve(() => {});
  const provider = new Provider(issuer, {
    scopes: ['offline_access', 'read'],
    rotateRefreshToken: true,
    features: {
      registration: { enabled: true },
      revocation: { enabled: true },
      resourceIndicators: { enabled: true, getResourceServerInfo: () => ({ scope: 'read' }) },
    },
  });
  server.removeAllListeners('request').on('request', provider.callback());
  const refreshTokens: string[] = [];
  provider.on('refresh_token.saved', ({ jti }: { jti: string }) => refreshTokens.push(jti));
  const expired = new Set<string>();
  let latest = '';
  const { mcp } = await serveProtected({
    issuer: () => issuer,
    async identify(token) {
      const found = await provider.AccessToken.find((latest = token));
      return found?.aud === mcp && !expired.has(token) ? { user: found.accountId, scope: found.scope } : undefined;
    },
  });
  const cli = openCli();
  const installed = await cli.run('add', 'crm', mcp, '--yes');
  expect(installed.stdout).toContain('Run: plugyard plugins login crm');
  await cli.run('plugins', 'grant', 'crm', '--host', `127.0.0.1:${port}`);

  const login = await startLogin(cli);
  login.child.stdin.end();
  const page = await (await launchChromium()).newPage();
  // The provider's pages import a web font.
  await page.route(
    ({ hostname }) => hostname !== '127.0.0.1',
    (route) => route.abort(),
  );
  await page.goto(login.url);
  await page.fill('[name=login]', 'carol');
  await page.fill('[name=password]', 'anything');
  await page.getByRole('button', { name: 'Sign-in' }).click();
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.getByText('Signed in to crm.').waitFor();
  expect(await login.ended).toMatchObject({ code: 0, printed: expect.stringContaining('Signed in to crm.') });

  expired.add(latest);
  expect(await cli.json('call', 'crm__whoami')).toMatchObject({ text: 'carol' });
  expect(new Set(refreshTokens).size).toBe(2);
  expect(await cli.json('plugins', 'logout', 'crm')).toMatchObject({ revoked: true, status: 'needs-sign-in' });
  expect(await provider.RefreshToken.find(refreshTokens.at(-1))).toBeUndefined();
});

test('eight commands at once, with an expired token and a single-use refresh token, all succeed', async () => {
  const { mcp, grant, renewals, expireTokens, control } = await serveOAuth();
  const cli = openCli();
  // By this host's clock, the token that it gets ran out long ago.
  const { host, install } = await openHost({ home: cli.home, clock: fakeClock(0) });
  await install(remotePlugin(mcp));
  await host.plugins.grant('crm', grant);
  await host.oauth.finish(await approve((await host.oauth.begin('crm')).url));
  await host.close();
  expireTokens();
  // A slow answer, so that the others arrive while the first is renewing.
  control.beforeTokens = () => new Promise((resolve) => setTimeout(resolve, 1000));

  const results = await Promise.all(Array.from({ length: 8 }, () => cli.json('call', 'crm__whoami')));

  expect(results).toMatchObject(Array(8).fill({ ok: true, text: 'ann' }));
  expect(renewals()).toBe(1);
});

test('with no browser, the redirect is pasted, and a wrong paste can be put right', async () => {
  const { mcp, grant } = await serveOAuth();
  const cli = openCli();
  const { host, install, call } = await openHost({ home: cli.home });
  await install(remotePlugin(mcp));
  await host.plugins.grant('crm', grant);

  const { child, url, ended } = await startLogin(cli);
  child.stdin.write(`${url}\n\n${await approve(url)}\r\n`);

  expect(await ended).toMatchObject({ code: 0, printed: expect.stringContaining('Paste the whole address') });
  expect(await call('crm__whoami')).toMatchObject({ text: 'ann' });
});
