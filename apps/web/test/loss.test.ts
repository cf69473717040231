import { join } from 'node:path';
import { Readable } from 'node:stream';
import { deferred } from '@plugyard/core';
import { describe, expect, test } from 'vitest';
import { modulePlugin } from '../../../packages/host/test/sample-plugins.ts';
import { tempDir } from '../../../test/support/files.ts';
import { BROWSER, lacks } from '../../../test/support/programs.ts';
import { openPage } from './page.ts';
import { DESK, deskIn, SHOUT, weather } from './plugins.ts';

describe.skipIf(lacks(BROWSER))('the page loses nothing', () => {
  test("a second account's page names it, lists its tools, and deletes only that one", async () => {
    const { page, api, install, visit, see, press, choose } = await openPage();
    await install(weather());
    await api.settings.set('weather', 'phone', '+4740000000');
    await api.instances.add('weather', 'work');
    await visit('/plugins/weather@work/tools');
    await page.getByRole('heading', { name: 'Weather (weather@work)' }).waitFor();
    await see('Send an alert.');
    await press('Delete weather@work');
    await choose('Delete');
    await see('weather@work is deleted.');
    expect(await api.instances.list()).toMatchObject([{ id: 'weather' }]);
    expect(await api.settings.list('weather')).toContainEqual(expect.objectContaining({ value: '+4740000000' }));
  });

  test('a double click acts once, and never confirms what it asks', async () => {
    const { page, dialog, api, install, visit, see, press } = await openPage();
    await api.assets.addBytes(Readable.from(['a']), { name: 'a.txt' });
    await visit('/assets');
    await press('a.txt');
    await dialog.locator('pre').waitFor();
    await dialog.getByRole('button', { name: 'Delete' }).dblclick({ delay: 50 });
    await press('Keep it');
    expect(await api.assets.list()).toHaveLength(1);

    await install(DESK);
    await visit('/tools/desk__note');
    await page.getByLabel('text').fill('once');
    const run = page.getByRole('button', { name: 'Run' });
    // The second click comes when the first call has ended, as it does with a fast tool.
    await run.click();
    await see('"noted"');
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.getByLabel('text').fill('again');
    await run.click();
    await page.locator('pre').getByText('again').waitFor();
    expect(deskIn((await api.plugins.info('desk')).folders.data).notes()).toEqual(['once', 'again']);
  });

  test('a secret of one space is refused, and the working one stays', async () => {
    const { dialog, api, install, visit, see, press, choose } = await openPage();
    await install(weather());
    await api.secrets.set('weather', 'WEATHER_KEY', 'a-secret-key');
    await visit('/plugins/weather/settings');
    await press('Set WEATHER_KEY');
    await dialog.getByLabel('Value').fill(' ');
    await choose('Save');
    await see('holds only spaces');
    for (const blank of [' ', '\n', ''])
      await expect(api.secrets.set('weather', 'WEATHER_KEY', blank)).rejects.toMatchObject({ code: 'SETTING_INVALID' });
    expect(await api.tools.call('weather__forecast', { city: 'Oslo' })).toMatchObject({ data: { keyLength: 12 } });
  });

  test('a rollback first lists the settings and permissions that go back', async () => {
    const { dialog, api, install, visit, see, press, choose } = await openPage();
    const fields = { city: { type: 'string', label: 'City' }, maxTokens: { type: 'number', default: 5 } };
    await install(modulePlugin('1.0.0', { settings: { version: 1, fields } }));
    await api.settings.set('demo', 'city', 'Oslo');
    const settings = { version: 2, fields, migrations: [{ to: 2, remove: ['legacy'] }] };
    await install(modulePlugin('2.0.0', { settings, permissions: { network: ['new.invalid'] } }));
    await api.settings.set('demo', 'city', 'Bergen');
    await api.settings.set('demo', 'maxTokens', 9);
    await visit('/plugins/demo');
    await press('Roll back');
    await expect
      .poll(() => dialog.getByRole('listitem').allTextContents())
      .toEqual([
        'CityBergen → Oslo',
        'Max tokens9 → 5',
        expect.stringContaining('source'),
        expect.stringContaining('new.invalid'),
      ]);
    await choose('Roll back');
    await see('is at 1.0.0 again');
    expect(await api.tools.call('demo__about')).toMatchObject({ data: { settings: { city: 'Oslo', maxTokens: 5 } } });
  });

  test('a call goes on through a reload, with its input and result, and can still be cancelled', async () => {
    const { page, api, install, visit, see, press } = await openPage();
    await install(DESK);
    const desk = deskIn((await api.plugins.info('desk')).folders.data);
    await visit('/tools/desk__note');
    await page.getByLabel('hold').selectOption('true');
    for (const text of ['cancelled', 'kept']) {
      await page.getByLabel('text').fill(text);
      await press('Run');
      await expect.poll(desk.notes).toContain(text);
      await page.reload();
      await see('Running…');
      expect(await page.getByLabel('text').inputValue()).toBe(text);
      if (text === 'kept') break;
      await press('Cancel');
      await page.getByRole('alert').getByText('cancelled').waitFor();
    }
    desk.release();
    await see('"noted"');
    expect(await api.calls.list()).toMatchObject([{ status: 'succeeded' }, { error: { code: 'CANCELLED' } }]);
  });

  test('an edit passes between JSON and the form whole, and a number with a comma is refused', async () => {
    const { page, api, install, visit, see, press, follow } = await openPage();
    await install(DESK);
    await visit('/tools/desk__plan');
    await page.getByLabel('title').fill('old');
    await press('JSON');
    const editor = page.getByLabel('Input as JSON');
    await editor.fill('{"title": ');
    await press('Form');
    await see('The input is not valid JSON.');
    const input = { title: 'new', pace: 'brisk', budgets: [], stops: [{ city: '', extra: null }], home: {}, more: [1] };
    await editor.fill(JSON.stringify(input));
    await press('Form');
    expect(await page.getByLabel('title').inputValue()).toBe('new');
    await follow('Its calls');
    await page.goBack();
    await press('JSON');
    expect(JSON.parse(await editor.inputValue())).toEqual(input);

    await editor.fill('{}');
    await press('Form');
    await page.getByLabel('budgets').fill('1,200\n3,400');
    await press('Run');
    await see('a comma can mark decimals or thousands');
    expect(await api.calls.list()).toEqual([]);
    // `pace` is required, and has a default.
    await page.getByLabel('budgets').fill('1200\n3.5, 4');
    await press('Run');
    expect(JSON.parse(await page.locator('pre').innerText())).toEqual({ input: { budgets: [1200, 3.5, 4] } });
  });

  test.skipIf(lacks('bwrap'))('Run waits for a file that is being uploaded, and runs nothing if it fails', async () => {
    const { page, dialog, api, install, visit, see, press, allowFailedRequests } = await openPage();
    await install(SHOUT);
    const { id } = await api.assets.addBytes(Readable.from(['old']), { name: 'old.txt' });
    await visit('/tools/dev_example_shout__file');
    await page.getByRole('combobox').selectOption(id);
    allowFailedRequests();
    for (const isCut of [true, false]) {
      const gate = deferred();
      await page.route('**/api/assets?*', (route) =>
        gate.promise.then(() => (isCut ? route.abort() : route.continue())),
      );
      await page.locator('[type=file]').setInputFiles(join(tempDir({ 'new.txt': 'new' }), 'new.txt'));
      await press('Run');
      await see('Waiting for the upload');
      gate.resolve();
      if (isCut) await see('A file did not arrive, so nothing was run.');
    }
    await press('loud.txt');
    await dialog.getByText('NEW', { exact: true }).waitFor();
    expect(await api.calls.list()).toHaveLength(1);

    await press('Delete');
    await press('Delete for good');
    await see('loud.txt has been deleted.');
    expect(await page.getByRole('button', { name: 'loud.txt' }).count()).toBe(0);
  });
});
