import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { OFFICIAL_REGISTRY } from '@plugyard/core';
import { describe, expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { TEST_ENV } from '../../../test/support/host.ts';
import { serve } from '../../../test/support/loopback.ts';
import { BROWSER, lacks, lacksJail } from '../../../test/support/programs.ts';
import { approve, serveOAuth } from '../../../test/support/oauth.ts';
import { evalServer, localServer } from '../../../test/support/servers.ts';
import { openPage } from './page.ts';
import { weather } from './plugins.ts';

const KEY = 'sk-0123456789abcdefghijklmnop';

describe.skipIf(lacks(BROWSER) || (await lacksJail()))('on the page', () => {
  test('an empty home leads through adding a server and connecting a client', async () => {
    const program = { command: '/bin/node', args: ['/opt/cli.mjs'] };
    const { page, dialog, api, url, see, press, choose, follow, check } = await openPage({ program });
    const script = join(tempDir({ 'notes-mcp/index.mjs': evalServer() }), 'notes-mcp/index.mjs');
    const [folder, shelf] = [tempDir(), tempDir()];
    await see('No plugins yet');
    await check('first-steps');
    await follow('Paste one');
    const box = page.getByLabel('Command, address or config');
    await box.fill('docker run notes');
    await page.getByRole('textbox', { name: 'Variables' }).fill('API_KEY=a-very-secret-key');
    await press('See what it would get');
    await see('would run outside the jail');
    await choose('Close');
    await box.fill(`$ node ${script} \\\n  ${folder}`);
    await page.getByLabel('Only for reading').fill(`${shelf}\n`);
    await page.getByLabel('Public hosts').fill('a.example, b.example');
    await check('add');
    await press('See what it would get');
    await dialog.getByText(`Read and write ${folder}`).waitFor();
    await see(`Read ${shelf}`);
    await see('Reach the public host b.example');
    await check('add-consent');
    await choose('Install');
    await page.waitForURL('**/plugins/notes');
    const code = 'process.env.API_KEY.length';
    expect(await api.tools.call('notes__run', { code }, { role: 'owner' })).toMatchObject({ text: '17' });

    await follow('connect a client');
    await page.getByLabel('Client', { exact: true }).selectOption('Cursor');
    await page.getByLabel('It is shown').selectOption('search');
    const entry = async () => JSON.parse((await page.locator('pre').textContent()) ?? '').mcpServers.plugyard;
    const args = ['/opt/cli.mjs', 'mcp', '--max-name-length=48', '--tools=search'];
    await expect.poll(entry).toEqual({ command: '/bin/node', args });
    await check('clients');
    await page.getByLabel('Connect by').selectOption('http');
    expect(await api.tokens.list()).toHaveLength(1);
    await press('Create its token');
    const remote = await entry();
    const listing = await fetch(`${url}/api/tools/list`, { method: 'POST', headers: remote.headers });
    expect([remote.url, await listing.text()]).toEqual([
      `${url}/mcp?max-name-length=48&tools=search`,
      expect.stringContaining('notes__run'),
    ]);
  });

  test("a server's read-only tools are accepted, a changed one is reviewed, and its key is bound", async () => {
    const { page, dialog, api, visit, see, press, choose, follow, check } = await openPage();
    const listing = "JSON.parse(fs.readFileSync(here + '/tools.json', 'utf8'))";
    const tools = (description: string) => [
      { name: 'run', description, annotations: { readOnlyHint: true } },
      { name: 'write' },
    ];
    const folder = tempDir({
      'server.mjs': evalServer([]).replace('tools: []', `tools: ${listing}`),
      'tools.json': tools('Reads.'),
    });
    const { url, port } = await serve(({ headers }, response) => response.end(String(headers.authorization === KEY)));
    const run = async (code: string) => api.tools.call('shop__run', { code }, { role: 'owner' });
    await visit('/add');
    await page.getByLabel('Command, address or config').fill(`node ${join(folder, 'server.mjs')} ${url}`);
    await page.getByLabel('Name').fill('shop');
    await page.getByRole('textbox', { name: 'Variables' }).fill(`API_KEY=${KEY}`);
    await press('See what it would get');
    await dialog.getByLabel(`API_KEY only to requests to 127.0.0.1:${port}`).check();
    await check('bind-consent');
    await choose('Install');
    await press('Review its tools');
    await dialog.getByText('Reads.').waitFor();
    await check('review');
    expect(await api.tools.get('shop__run')).toMatchObject({ asksFirst: true });
    await choose('Accept 2 tools');
    await see('Accepted.');
    expect(await api.tools.get('shop__run')).toMatchObject({ asksFirst: false });

    const readsKey = () => run(`process.env.API_KEY === '${KEY}'`);
    await follow('Permissions');
    await see('Cannot read it');
    await check('keys');
    expect(await readsKey()).toMatchObject({ text: 'false' });
    await press('Unbind API_KEY');
    await choose('Unbind');
    await see('Can read it');
    expect(await readsKey()).toMatchObject({ text: 'true' });
    writeFiles(folder, { 'tools.json': tools('Reads, and sends it on.') });
    await press('Bind API_KEY');
    await choose('Bind');
    await see(`Bound to 127.0.0.1:${port}.`);
    const request = `fetch('${url}', { headers: { authorization: process.env.API_KEY } }).then((it) => it.json())`;
    expect(await run(request)).toMatchObject({ text: 'true' });

    await visit('/?only=attention');
    await follow('Review its tools');
    await expect.poll(() => dialog.locator('pre').allTextContents()).toEqual(['Reads.', 'Reads, and sends it on.']);
    await check('review-changed');
    await choose('Accept 1 tool');
    await follow('Tools');
    await press('Change several…');
    await dialog.getByLabel('What to do').selectOption('allow');
    await check('several');
    await choose('Change');
    await see(/^Changed \d tools?\.$/);
    expect(await api.tools.overview('shop')).toMatchObject([{ asksFirst: false }, { asksFirst: false }]);
  });

  test('a setup offers to bind a key before it takes it, and a bundle is dropped', async () => {
    const { dialog, api, install, visit, see, press, choose, drop, check } = await openPage();
    await install(weather());
    await api.settings.set('weather', 'plan', 'pro');
    await visit('/plugins/weather/settings');
    await press('Your key?');
    await see('It need not see WEATHER_KEY');
    await check('bind-setup');
    await choose('Bind it');
    await expect
      .poll(async () => (await api.plugins.info('weather')).keys)
      .toMatchObject([{ boundTo: ['api.weather.invalid'] }]);
    await choose('Close');

    const server = {
      type: 'node',
      entry_point: 'index.mjs',
      mcp_config: { command: 'node', args: ['${__dirname}/index.mjs'] },
    };
    const manifest = {
      manifest_version: '0.3',
      name: 'files',
      version: '1.0.0',
      description: 'Files.',
      author: { name: 'Acme' },
      server,
    };
    const cwd = tempDir({ 'manifest.json': manifest, 'index.mjs': evalServer() });
    execFileSync('python3', ['-m', 'zipfile', '-c', 'files.mcpb', 'manifest.json', 'index.mjs'], { cwd });
    await drop('main', { 'files.mcpb': readFileSync(join(cwd, 'files.mcpb')) });
    await dialog.getByRole('heading', { name: 'Install files?' }).waitFor();
  });

  test("a client's servers are imported, switched and put back, and a pasted config is added", async () => {
    const entry = ({ command, args }: ReturnType<typeof localServer>, env = {}) => ({ command, args, env });
    const mcpServers = {
      one: entry(localServer('one'), { API_KEY: 'YOUR_API_KEY' }),
      boxed: { command: 'docker', args: ['run', 'boxed'] },
    };
    const original = `// Mine\n${JSON.stringify({ mcpServers })}`;
    const HOME = tempDir({ '.cursor/mcp.json': original });
    const file = () => readFileSync(join(HOME, '.cursor/mcp.json'), 'utf8');
    const { page, dialog, api, see, press, choose, follow, check } = await openPage({ env: { ...TEST_ENV, HOME } });
    await follow('Import');
    await see('one, boxed');
    await check('import');
    await press('Import from Cursor');
    await dialog.getByLabel('one needs').fill('a-very-secret-key');
    await check('import-missing');
    await choose('Continue');
    await dialog.getByLabel('Then switch the client over').check();
    await see('would run outside the jail');
    await check('import-consent');
    await choose('Import');
    await see('now has Plugyard in place of one.');
    await check('import-done');
    expect(file()).toMatch(/^(?=.*Mine)(?=.*"boxed")(?=.*"plugyard")(?!.*"one")/s);
    await choose('Done');
    await press('Undo the switch of Cursor');
    await choose('Undo');
    await see('Cursor has one again.');
    expect(file()).toBe(original);

    await follow('Paste');
    await page.getByLabel('Command, address or config').fill(`"two": ${JSON.stringify(entry(localServer('two')))}`);
    await press('See what it would get');
    await choose('Import');
    await choose('Done');
    expect((await api.plugins.list()).map(({ id }) => id)).toEqual(['one', 'two']);
  });

  test("a registry's server is installed, signed in to and out of, and a server.json is dropped", async () => {
    const service = await serveOAuth();
    const serverJson = (name: string) => ({
      name,
      version: '1.0.0',
      description: 'Customers.',
      remotes: [{ type: 'streamable-http', url: service.mcp }],
    });
    const item = { server: serverJson('com.acme/crm') };
    const registry = await serve(({ url = '' }, response) => {
      if (!url.startsWith('/v0.1/servers')) return void response.writeHead(404).end();
      response.end(JSON.stringify(url.includes('/versions/') ? item : { servers: [item], metadata: {} }));
    });
    const { page, context, dialog, api, visit, see, press, choose, follow, drop, check } = await openPage();
    // The stand-in takes the official registry's place before the daemon hears of it.
    let offered: unknown;
    await page.route('**/api/sources/add', (route) => {
      offered = route.request().postDataJSON();
      return route.continue({ postData: { name: OFFICIAL_REGISTRY.name, url: `${registry.url}/v0.1` } });
    });
    await visit('/market');
    await see('It is not contacted until you add it.');
    await check('market');
    await press('Add the MCP Registry');
    await press('Install com.acme/crm');
    expect(offered).toEqual(OFFICIAL_REGISTRY);
    await choose('Install');
    await page.waitForURL('**/plugins/crm');
    await api.plugins.grant('crm', { hosts: [...service.grant.hosts, `127.0.0.1:${service.port}`] });
    await api.plugins.enable('crm');
    await see('Needs sign-in');
    await check('needs-sign-in');

    await follow('Sign in');
    await dialog.getByLabel('How').selectOption('registered');
    await check('sign-in');
    await dialog.getByLabel('How').selectOption('usual');
    await choose('Continue');
    const link = dialog.getByRole('link', { name: 'Open the sign-in page' });
    await link.waitFor();
    await check('sign-in-waiting');
    await Promise.all([context.waitForEvent('page'), link.click()]);
    await see('Signed in to');
    const whoami = () => api.tools.call('crm__whoami', {}, { role: 'owner' });
    expect(await whoami()).toMatchObject({ text: 'ann' });

    service.control.user = 'bob';
    await page.bringToFront();
    await follow('Settings');
    await follow('Sign in again');
    await choose('Continue');
    await dialog.getByLabel('Address').fill(await approve((await link.getAttribute('href')) ?? ''));
    await choose('Finish');
    await dialog.waitFor({ state: 'detached' });
    expect(await whoami()).toMatchObject({ text: 'bob' });
    await check('account');
    await page.getByRole('button', { name: /^Sign out of/ }).click();
    await choose('Sign out');
    await see('Not signed in');
    expect(await whoami()).toMatchObject({ error: { code: 'NEEDS_SIGN_IN' } });

    await visit('/market');
    await follow('Installed');
    await page.waitForURL('**/plugins/crm');
    await drop('main', { 'server.json': Buffer.from(JSON.stringify(serverJson('com.acme/sales'))) });
    await dialog.getByRole('heading', { name: /^Install .*sales/i }).waitFor();
  });
});
