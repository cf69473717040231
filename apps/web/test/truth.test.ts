import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { deferred } from '@plugyard/core';
import { describe, expect, test } from 'vitest';
import { modulePlugin } from '../../../packages/host/test/sample-plugins.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { serve } from '../../../test/support/loopback.ts';
import { BROWSER, lacks } from '../../../test/support/programs.ts';
import { connectClient } from '../../host-daemon/test/gateway-support.ts';
import { archiveOf, openPage } from './page.ts';
import { DESK, SHOUT, weather } from './plugins.ts';

/** A market index that lists one version of Weather, and answers once `gate.ready` has resolved. */
async function serveIndex(version: string) {
  const gate = { ready: Promise.resolve() };
  const archive = archiveOf(weather(version));
  const { url } = await serve((request, response) => {
    const plugins = [
      { id: 'weather', name: 'Weather', version, permissions: ['network:internet'], download: `${url}/w.tgz` },
    ];
    void gate.ready.then(() => response.end(request.url === '/w.tgz' ? archive : JSON.stringify({ plugins })));
  });
  return { url: `${url}/index.json`, gate };
}

describe.skipIf(lacks(BROWSER))('the page tells the truth', () => {
  test("about an editor's calls: who called, who answered, and how long each waited", async () => {
    const opened = await openPage();
    const { page, dialog, install, visit, press } = opened;
    await install(DESK);
    const editor = await connectClient('1.x over stdio', opened);
    await visit('/calls');
    for (const [answer, state] of [
      ['Deny', 'Denied'],
      ['Allow once', 'Succeeded'],
    ] as const) {
      const calling = editor.call('desk__note', { text: answer });
      await page.getByRole('row', { name: /^Waiting for approval.* test / }).waitFor();
      await press(answer);
      await calling;
      await page.getByRole('article').waitFor({ state: 'detached' });
      await page
        .getByRole('row', { name: new RegExp(`^${state}`) })
        .getByRole('button')
        .click();
      await dialog.getByText('Waited').waitFor();
      const facts = await dialog.locator('.facts').textContent();
      expect(facts).toMatch(new RegExp(`^Outcome${state}.*Callertest.*Answered bypage`));
      expect([facts?.includes('Took'), await dialog.getByRole('alert').count()]).toEqual([state === 'Succeeded', 0]);
      await press('Close');
    }
  });

  test('about an install that is cancelled, or that loses its daemon', async () => {
    const opened = await openPage();
    const { page, api, daemon, home, url, see, press, choose } = opened;
    const folder = tempDir();
    /** Its start never ends. */
    const stalling = (version: string) =>
      modulePlugin(version, {}, `return new Promise(() => appendFileSync(ctx.plugin.dataDir + '/${version}', ''));`);
    async function begin(files: Record<string, string | object>, verb: string) {
      writeFiles(folder, files);
      await opened.visit('/market');
      await press('From a URL');
      await page.getByLabel('Address').fill(folder);
      await page.keyboard.press('Enter');
      await choose(verb);
    }
    const hasStarted = async (version: string) =>
      existsSync(join((await api.plugins.info('demo')).folders.data, version));

    await begin(stalling('1.0.0'), 'Install');
    await expect.poll(() => hasStarted('1.0.0')).toBe(true);
    await choose('Cancel');
    await see('Demo 1.0.0 is installed: it was too late to cancel.');
    expect(await api.plugins.list()).toMatchObject([{ status: 'starting' }]);

    await begin(stalling('2.0.0'), 'Update');
    await expect.poll(() => hasStarted('2.0.0')).toBe(true);
    await page.keyboard.press('Escape');
    await see('Cancelled. Demo 2.0.0 was not installed.');
    expect(await api.plugins.list()).toMatchObject([{ version: '1.0.0' }]);

    // The daemon does the work, and goes away before the page has its answer.
    opened.allowFailedRequests();
    await page.route('**/api/plugins/install', async (route) => {
      await route.fetch();
      await daemon.close();
      await route.abort();
    });
    await begin(modulePlugin('3.0.0'), 'Update');
    await see('Demo 3.0.0 may or may not be installed.');
    await openDaemon({ home, port: Number(new URL(url).port) });
    await see('It is back, and Demo 3.0.0 is installed.');
  });

  test('about a plugin that the host turned off, its tracebacks, and one that is gone', async () => {
    const { page, api, install, visit, see, press, choose, follow } = await openPage();
    const traceback = ['Traceback (most recent call last):', '  File "a.py", line 1', 'ValueError: no'];
    const fail = "setInterval(() => { if (existsSync(ctx.plugin.dataDir + '/fail')) throw new Error('Broken.'); }, 5);";
    await install(
      modulePlugin('1.0.0', {}, `for (const line of ${JSON.stringify(traceback)}) ctx.log.warn(line); ${fail}`),
    );
    await visit('/plugins/demo/log');
    await expect.poll(() => page.locator('.log .lines').allTextContents()).toEqual([traceback.join('\n')]);

    writeFileSync(join((await api.plugins.info('demo')).folders.data, 'fail'), '');
    await visit('/?only=attention');
    await see('Off after failures');
    await page.getByRole('button', { name: 'Needs you 1' }).waitFor();
    await follow('Demo');
    await page.getByRole('button', { name: 'Turn it on' }).waitFor();

    await press('Uninstall');
    await choose('Uninstall');
    await see('No plugins yet');
    await page.goBack();
    await see('No plugin "demo" is installed.');
    await follow('See what is installed');

    await install(weather());
    await follow('Weather');
    await see('Rain');
    await api.plugins.uninstall('weather');
    await see('No plugin "weather" is installed.');
  });

  test.skipIf(lacks('bwrap'))('about what each catalog lists, while one of them hangs', async () => {
    const { page, dialog, api, visit, see, press, choose } = await openPage();
    const [older, newer] = await Promise.all([serveIndex('1.0.0'), serveIndex('2.5.0')]);
    await api.sources.add(older.url, { name: 'older' });
    await api.sources.add(newer.url, { name: 'newer' });
    const folder = tempDir(weather('2.0.0'));
    await api.plugins.install(folder);
    const answer = deferred();
    older.gate.ready = answer.promise;
    await visit('/market');
    await see('older has not answered yet');
    expect(await page.locator('.listing .cluster').allTextContents()).toEqual([
      '2.5.0 · newerYou have 2.0.0Switch',
      '1.0.0 · olderYou have 2.0.0Switch',
    ]);
    answer.resolve();
    await page.getByText('older has not answered yet').waitFor({ state: 'detached' });

    writeFiles(folder, weather('2.1.0'));
    await visit('/plugins/weather');
    await press('Check for update');
    await dialog.getByText('2.0.0 → 2.1.0').waitFor();
    await choose('Cancel');
    await visit('/');
    await page.getByRole('button', { name: 'Updates 1' }).waitFor();
    writeFiles(folder, { 'mercury-plugin.json': '{' });
    await press('Update to 2.1.0');
    await see('The check for an update failed');

    await visit('/market');
    await press('Switch to Weather 1.0.0 from older');
    await see('Downgrade Weather?');
    await choose('Downgrade');
    await see('Weather 1.0.0 is installed.');
    await expect
      .poll(() => page.locator('.listing .cluster').allTextContents())
      .toEqual(['2.5.0 · newerYou have 1.0.0Switch', '1.0.0 · older Installed']);

    await visit('/market/sources');
    await press('Add a source');
    await dialog.getByLabel('Address').fill(' ');
    await choose('Add');
    await see('“Address” holds only spaces.');
    await dialog.getByLabel('Address').fill(older.url);
    await dialog.getByLabel('Name').fill('other');
    await choose('Add');
    await see('That address is the source older already.');
  });

  test.skipIf(lacks('bwrap'))('about each dropped file, and a setting that an update adds', async () => {
    const { page, dialog, api, install, visit, see, choose, drop } = await openPage();
    await install(modulePlugin('1.0.0'));
    const settings = { fields: { city: { type: 'string', label: 'Which city?', required: true } } };
    await drop('main', { 'shout.tgz': archiveOf(SHOUT), 'demo.tgz': archiveOf(modulePlugin('2.0.0', { settings })) });
    await see('Install Shout?');
    await choose('Install');
    await choose('Update');
    await dialog.getByLabel('Which city?').waitFor();

    await visit('/tools?q=dev.example.shout');
    await see('dev_example_shout__file');
    await visit('/assets');
    await see('No files here');
    const { id } = await api.assets.addBytes(Readable.from(['a']), { name: 'elsewhere.txt' });
    await see('elsewhere.txt');
    await api.assets.remove(id);
    await page.getByText('elsewhere.txt').waitFor({ state: 'detached' });
  });

  test('about an input that the log has cut, or never had', async () => {
    const { page, api, install, visit, see, press } = await openPage();
    await install(DESK);
    await api.tools.call('desk__plan', { title: 'x'.repeat(20_000), pace: 'wrong' });
    await api.tools.call('dsek__plan', { title: 'a' });
    await visit('/calls');
    await press('desk__plan');
    await see('Only its start is kept.');
    await page.keyboard.press('Escape');
    await press('dsek__plan');
    await see('Not recorded');
  });
});
