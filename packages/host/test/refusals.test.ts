import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { openHost, TEST_ENV } from '../../../test/support/host.ts';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';
import { mercuryManifest } from '../../../test/support/manifests.ts';
import { lacks } from '../../../test/support/programs.ts';
import { errorOf } from './probe-plugins.ts';
import { openShell } from './shell-plugin.ts';

const hostGrant = (target: string) => ({ action: 'grant', instance: 'demo', grant: { kind: 'host', target } });

describe.skipIf(lacks('bwrap'))('a connection that only the kernel saw', () => {
  test.for([
    [
      "Node's fetch",
      `node -e "fetch(process.env.url).catch((error) => { console.error(error.message); process.exit(1) })"`,
    ],
    ...(lacks('python3')
      ? []
      : [["Python's urllib", `python3 -c "import os, urllib.request as r; r.urlopen(os.environ['url'])" 2>/dev/null`]]),
  ])('is explained with the address in the input, for %s', async ([, script]) => {
    const { url, port } = await serve((_, response) => response.end());
    const { host, sh, info } = await openShell({ permissions: ['network:web'] });
    const { hint, remedy } = errorOf(await sh(script!, { url }));
    expect(hint).toContain(`cannot tell to where. The input names 127.0.0.1:${port}, which it cannot reach.`);
    expect(remedy).toEqual(hostGrant(`127.0.0.1:${port}`));
    expect((await info()).refusals.map((refusal) => refusal.remedy)).toContainEqual(remedy);
    await host.plugins.grant('demo', { hosts: [`127.0.0.1:${port}`] });
    expect(await sh(script!, { url })).toMatchObject({ ok: true });
  });

  test('is explained with the settings, listed when the plugin hides it, and never guessed from words', async () => {
    const { port } = await serve((_, response) => response.end());
    const config = [
      { key: 'APP_HOST', default: '127.0.0.1' },
      { key: 'APP_PORT', default: String(port) },
    ];
    const { sh, info } = await openShell({ instance: { config } });
    expect(errorOf(await sh('echo fetch failed: ECONNREFUSED >&2; exit 1')).hint).toBeUndefined();
    expect(await info()).toMatchObject({ refusals: [], unseenRefusals: expect.any(String) });

    const connect = 'bash -c ": </dev/tcp/$APP_HOST/$APP_PORT" 2>/dev/null';
    expect(await sh(`${connect}; echo fine`)).not.toHaveProperty('refusal');
    await expect.poll(async () => (await info()).refusals[0]?.remedy).toEqual(hostGrant(`127.0.0.1:${port}`));
    expect(await sh(`${connect}; echo It failed.`)).toMatchObject({
      ok: true,
      refusal: { message: expect.stringContaining(`Its settings name 127.0.0.1:${port}`) },
    });
  });

  test('says that it does not know where, when nothing names an address', async () => {
    const { sh } = await openShell();
    expect(errorOf(await sh('getent hosts api.example.test'))).toMatchObject({
      hint: expect.stringContaining('no network permission. The jail refused a connection, and cannot tell to where.'),
      remedy: { action: 'grant', instance: 'demo' },
    });
  });
});

describe.skipIf(lacks('bwrap'))('in the jail', () => {
  test.skipIf(lacks('git')).for([[], ['network:web']])(
    "git is offered the owner's identity, and not the machine's name as a host (%s)",
    async (permissions) => {
      const HOME = tempDir({ '.gitconfig': '[user]\nname = Owner\nemail = owner@example.test\n' });
      const network = routeToLoopback(0);
      const { host, sh, info } = await openShell({ permissions }, { env: { ...TEST_ENV, HOME }, network });
      const commit = 'cd /tmp; git init -q; git commit -q --allow-empty -m one && git log --format=%ae';
      const grant = { kind: 'read', target: join(HOME, '.gitconfig') };
      expect(errorOf(await sh(commit)).remedy).toMatchObject({ grant });
      expect((await info()).refusals).toMatchObject([{ grant }]);
      await host.plugins.grant('demo', { read: ['~/.gitconfig'] });
      expect(await sh(commit)).toMatchObject({ data: { out: 'owner@example.test' } });
    },
  );

  // Left alone, npm retries for longer than a test may take.
  test('npm gives up on a refused registry, and the error names its host', async () => {
    const { sh } = await openShell({}, {}, { hosts: ['other.example.test'] });
    const download = 'npm view --no-update-notifier --registry http://packages.example.test left-pad';
    expect(errorOf(await sh(download)).remedy).toEqual(hostGrant('packages.example.test'));
  });
});

test('a tool that is given a file that it cannot read, and answers in ordinary text, gets the grant as a notice', async () => {
  const { host, call, install } = await openHost();
  await install({
    'mercury-plugin.json': mercuryManifest({ contributes: { tools: [{ name: 'solve', description: 'Reads.' }] } }),
    'index.mjs': `import { readFile } from 'node:fs/promises';
      const execute = ({ image }) => readFile(image, 'utf8').catch(() => '读不了这张图');
      export const activate = (ctx) => ctx.tools.register({ name: 'solve', inputSchema: { type: 'object' }, execute });`,
  });
  const image = join(tempDir({ 'puzzle.png': 'XK42' }), 'puzzle.png');
  expect(await call('demo__solve', { image })).toMatchObject({
    ok: true,
    text: '读不了这张图',
    refusal: { remedy: { grant: { kind: 'read', target: image } } },
  });
  expect(await call('demo__solve', { image: `${image}.missing` })).not.toHaveProperty('refusal');
  await host.plugins.grant('demo', { read: [image] });
  const solved = await call('demo__solve', { image });
  expect([solved.ok && solved.text, 'refusal' in solved]).toEqual(['XK42', false]);
});
