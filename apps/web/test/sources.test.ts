import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { selfSigned } from '../../../test/support/certificate.ts';
import { openCli, startServing } from '../../../test/support/cli.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { tempDir } from '../../../test/support/files.ts';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';
import { BROWSER, lacks } from '../../../test/support/programs.ts';
import { archiveOf, openPage, signIn } from './page.ts';
import { DESK, weather } from './plugins.ts';

describe.skipIf(lacks(BROWSER))('on the page, with stand-ins on loopback', () => {
  test.skipIf(lacks('openssl') || lacks('bwrap'))('plugins come from an https catalog, and from GitHub', async () => {
    const { key, cert, certFile } = selfSigned('localhost');
    const pages = new Map<string, string | Buffer>();
    const server = createServer({ key, cert }, ({ url = '' }, response) =>
      response.writeHead(pages.has(url) ? 200 : 404).end(pages.get(url)),
    ).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const site = `https://localhost:${(server.address() as AddressInfo).port}`;
    const archive = archiveOf(DESK);
    const artifact = { url: 'desk.tgz', sha256: createHash('sha256').update(archive).digest('hex') };
    const entry = { id: 'desk', name: 'Desk', version: '1.0.0', description: 'Takes notes.', artifact };
    const assets = [{ name: 'mercury-plugin.tgz', browser_download_url: `${site}/weather.tgz` }];
    pages.set('/catalog.json', JSON.stringify({ catalogVersion: 1, plugins: [entry] }));
    pages.set('/desk.tgz', archive);
    pages.set('/repos/example/weather/releases/latest', JSON.stringify({ assets }));
    pages.set('/weather.tgz', archiveOf(weather()));
    // Node reads its extra certificates only when it starts, so this daemon is a process of its own.
    const cli = openCli({ NODE_EXTRA_CA_CERTS: certFile, GITHUB_API_URL: site });
    const { dialog, visit, see, press, choose, follow } = await signIn((await startServing(cli)).page);

    await visit('/market/sources');
    await press('Add a source');
    await dialog.getByLabel('Address').fill(`${site}/catalog.json`);
    await choose('Add');
    await see('localhost lists 1 plugin.');
    await follow('Plugins');
    await press('Install Desk');
    await see('Checksum verified');
    await choose('Install');
    await see('Desk 1.0.0 is installed.');

    await visit('/market');
    await press('From a URL');
    await dialog.getByLabel('Address').fill('github:example/weather');
    await choose('See what it asks for');
    await see('From github:example/weather.');
    await choose('Install');
    await see('Weather 1.0.0 is installed.');
  });

  test('a public host that the plugin does not declare is refused, and is never dialed', async () => {
    const network = routeToLoopback((await serve((_, response) => response.end())).port);
    const { api, install, visit, see, press, choose, follow } = await openPage({ network });
    const files = weather();
    await install({
      ...files,
      'index.mjs': files['index.mjs'].replace(
        "ctx.fetch('https://radar.invalid/')",
        "ctx.fetch('http://radar.example/').then(({ status }) => ({ status }))",
      ),
    });
    await visit('/tools/weather__radar');
    await press('Run');
    await follow('Open its permissions');
    expect(network.dialed).toEqual([]);
    await press('Grant…');
    await choose('Grant');
    await see('Granted since');
    expect(await api.tools.call('weather__radar')).toMatchObject({ data: { status: 200 } });
    expect(network.dialed).toHaveLength(1);
  });

  test.skipIf(lacks('bwrap'))(
    'a plugin whose home has moved to a machine with no jail asks before it runs',
    async () => {
      const before = await openDaemon();
      await before.api.plugins.install(join(tempDir({ 'desk.tgz': archiveOf(DESK) }), 'desk.tgz'));
      await before.daemon.close();
      const { dialog, api, visit, press, choose, follow } = await openPage({ home: before.home, jail: false });
      await visit('/tools/desk__plan');
      await press('Run');
      await follow('Run it without a jail…');
      await choose('Run it');
      expect(await api.tools.call('desk__plan')).toMatchObject({ ok: false });
      await dialog.getByRole('checkbox').check();
      await choose('Run it');
      await dialog.waitFor({ state: 'detached' });
      expect(await api.tools.call('desk__plan')).toMatchObject({ ok: true });
    },
  );
});
