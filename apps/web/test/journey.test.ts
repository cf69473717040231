import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BUILT_IN_CATALOG } from '../../../test/examples/scripted-host.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { freePort, serve } from '../../../test/support/loopback.ts';
import { BROWSER, lacks } from '../../../test/support/programs.ts';
import { archiveOf, openPage } from './page.ts';
import { PHONE, SHOUT, weather } from './plugins.ts';

describe.skipIf(lacks(BROWSER) || lacks('bwrap'))('on the page', () => {
  test('the owner installs, sets up, calls, approves, updates and rolls back', async () => {
    const { page, dialog, api, visit, see, press, choose, follow } = await openPage();
    let listed = { version: '1.0.0', archive: archiveOf(weather()) };
    const index = await serve(({ url }, response) => {
      const plugins = [
        {
          id: 'weather',
          name: 'Weather',
          version: listed.version,
          permissions: ['network:internet'],
          download: `${index.url}/w.tgz`,
        },
      ];
      response.end(url === '/w.tgz' ? listed.archive : JSON.stringify({ plugins }));
    });

    await follow('Browse the market');
    await follow('Add a source');
    await press('Add a source');
    await dialog.getByLabel('Address').fill(`${index.url}/index.json`);
    await choose('Add');
    await see('lists 1 plugin.');
    await follow('Plugins');
    await press('Install Weather');
    await see('Reach api.weather.invalid');
    expect(await api.plugins.list()).toEqual([]);
    await choose('Install');

    await dialog.getByLabel('Your number?').fill('soon');
    await page.keyboard.press('Enter');
    await dialog.getByRole('alert').waitFor();
    await choose('+47 400 00 000');
    await choose('Save');
    await dialog.getByLabel('Pro: ten days ahead').check();
    await choose('Save');
    await dialog.getByLabel('Your key?').fill('a-secret-key');
    await choose('Save');
    await see('Your key? → set');
    await follow('Settings');
    await see('+4740000000');
    expect(await page.content()).not.toContain('a-secret-key');

    await follow('Tools');
    await follow('forecast');
    await page.getByLabel('city').fill('007');
    await page.getByLabel('days').fill('0');
    await page.getByLabel('hours').fill('6, 12.5');
    await page.getByLabel('wind').selectOption({ label: 'false' });
    await page.getByLabel('unit').selectOption({ label: 'f' });
    await page.getByLabel('place').fill('{');
    await press('Run');
    await see('place is not valid JSON.');
    await page.getByLabel('place').fill('');
    await press('Run');
    expect(JSON.parse(await page.locator('pre').innerText())).toEqual({
      input: { city: '007', days: 0, hours: [6, 12.5], wind: false, unit: 'f' },
      version: '1.0.0',
      keyLength: 12,
    });

    const denied = api.tools.call('weather__alert', {}, { role: 'agent', name: 'editor' });
    await follow('Review');
    await page.getByRole('row', { name: /^Waiting for approval/ }).waitFor();
    await press('Deny');
    expect(await denied).toMatchObject({ error: { code: 'APPROVAL_DENIED' } });
    await page.getByRole('row', { name: /^Denied.*editor/ }).waitFor();
    expect(await api.calls.list({ limit: 1 })).toMatchObject([{ answeredBy: 'page' }]);
    await page.getByRole('article').waitFor({ state: 'detached' });
    const allowed = api.tools.call('weather__alert', {}, { role: 'agent', name: 'editor' });
    await press('Allow once');
    expect(await allowed).toMatchObject({ text: 'Sent.' });
    await expect
      .poll(() => page.getByRole('row', { name: /weather__alert/ }).allInnerTexts())
      .toEqual([expect.stringContaining('Succeeded'), expect.stringContaining('Denied')]);
    await api.tools.call('weather__nothing');
    await press('Failed');
    await expect
      .poll(() => page.getByRole('row', { name: /weather__/ }).allInnerTexts())
      .toEqual([expect.stringContaining('weather__nothing')]);

    listed = { version: '1.1.0', archive: archiveOf(weather('1.1.0', ['alerts.invalid'])) };
    await visit('/market');
    await press('Refresh');
    await page.getByRole('button', { name: 'Update Weather' }).waitFor();
    await visit('/');
    await press('Update to 1.1.0');
    await dialog.getByRole('listitem').filter({ hasText: 'alerts.invalid' }).getByText('Needs your consent').waitFor();
    await choose('Update');
    await see('Weather 1.1.0 is installed.');
    expect(await api.tools.call('weather__forecast', { city: 'Oslo' })).toMatchObject({ data: { version: '1.1.0' } });

    await follow('Weather');
    await press('Roll back');
    await choose('Roll back');
    await see('Weather is at 1.0.0 again.');
    expect(await api.tools.call('weather__forecast', { city: 'Oslo' })).toMatchObject({
      data: { version: '1.0.0', keyLength: 12 },
    });
  });

  test("a dropped archive installs, in the browser's language, and its tool takes and gives a file", async () => {
    const { page, dialog, visit, see, press, choose, drop } = await openPage({ locale: 'zh-CN' });
    await drop('main', { 'shout.tgz': archiveOf(SHOUT) });
    await see('Install 大声?');
    await choose('Install');
    await see('大写。');

    await visit('/tools/dev_example_shout__file');
    await page.getByLabel('文件').waitFor();
    await page.locator('[type=file]').setInputFiles(join(tempDir({ 'a.txt': 'quiet' }), 'a.txt'));
    await expect.poll(() => page.getByLabel('文件').inputValue()).toMatch(/^asset_/);
    await press('Run');
    await press('loud.txt');
    await dialog.getByText('QUIET').waitFor();
  });

  test('Scan shows a broken folder with its error, and nothing that it finds runs before consent', async () => {
    const { page, api, home, see, press, choose } = await openPage();
    await see(join(home, 'plugins'));
    writeFiles(join(home, 'plugins/half'), { 'mosael.plugin.json': '{\n"id": }' });
    writeFiles(join(home, 'plugins/weather'), weather());
    await press('Scan');
    await see(/mosael\.plugin\.json:2:/);
    await press('Review');
    await choose('Install');
    await choose('Close');
    await page.getByRole('switch').click();
    await see('The owner turned it off.');
    await page.getByRole('switch').click();
    await see('Running');

    writeFiles(join(home, 'plugins/weather'), weather('1.0.1', ['more.invalid']));
    await page.getByRole('link', { name: 'Plugyard' }).click();
    await press('Scan');
    await press('Review');
    await see('Reach more.invalid');
    await page.keyboard.press('Escape');
    await page.keyboard.press('/');
    await page.keyboard.type('no such');
    await see('Nothing matches');
    expect(await api.plugins.info('weather')).toMatchObject({ version: '1.0.0' });
  });

  test('what was refused is granted with a button, and can be revoked', async () => {
    const { api, install, visit, see, press, choose } = await openPage();
    const granted = async () => (await api.plugins.info('weather')).permissions.granted;
    await install(weather());
    await visit('/plugins/weather/permissions');
    await see('No refusal has been seen.');
    await api.tools.call('weather__radar');
    await press('Grant…');
    await choose('Grant');
    await see('Granted since');
    expect(await granted()).toEqual([{ kind: 'host', target: 'radar.invalid' }]);
    await press('Revoke');
    await expect.poll(granted).toEqual([]);
  });

  test("webphone's browsers are linked by QR with its own words, and removed one by one", async () => {
    const { page, api, visit, see, press, choose, faults } = await openPage({ builtInCatalog: BUILT_IN_CATALOG });
    const port = await freePort();
    await api.plugins.install('webphone');
    await api.settings.set('webphone', 'port', port);
    await visit('/plugins/webphone/channel');
    await see(`The page is at http://127.0.0.1:${port}`);
    await press('Link by QR');
    await page.getByRole('img', { name: 'QR code' }).waitFor();
    expect(await page.getByRole('main').textContent()).not.toMatch(/Linked devices|Use a code/);
    const body = await page.locator('.pair-code').textContent();
    await expect
      .poll(async () => (await fetch(`http://127.0.0.1:${port}/link`, { method: 'POST', body })).ok)
      .toBe(true);
    await see('A browser');
    await press('Link by QR');
    await page.getByRole('img', { name: 'QR code' }).waitFor();
    expect(await faults()).toEqual([]);
    await press('Remove');
    await choose('Remove');
    await see('Not linked');
  });

  test("a channel is linked by QR, and a tool's image is shown", async () => {
    const { page, install, visit, see, press, faults } = await openPage();
    await install(PHONE);
    await visit('/plugins/phone/channel');
    await press('Link by QR');
    await page.getByRole('img', { name: 'QR code' }).waitFor();
    expect(await faults()).toEqual([]);
    await visit('/tools/phone__scan');
    await press('Run');
    await expect.poll(() => page.getByAltText('image.png').evaluate((image: any) => image.naturalWidth)).toBe(1);
    await visit('/plugins/phone/channel');
    await see('+15550100002');
  });
});
