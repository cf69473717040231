import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { BROWSER, lacks } from '../../../test/support/programs.ts';
import { unreachable } from './keyboard.ts';
import { openPage } from './page.ts';
import { PHONE, PNG, weather } from './plugins.ts';

const WORKFLOW = `nodes:
  first: { tool: weather__forecast, input: { city: Oslo } }
  second: { tool: weather__radar, needs: [first] }
  third: { tool: weather__alert, needs: [second] }`;

test.skipIf(lacks(BROWSER)).each([
  ['light', 1280],
  ['dark', 360],
] as const)(
  'in the %s theme and %i pixels wide, every view fits, Tab reaches all of it, and axe finds nothing serious',
  async (colorScheme, width) => {
    const builtInCatalog = tempDir();
    writeFiles(join(builtInCatalog, 'weather'), weather());
    const { page, api, install, url, see, press, faults } = await openPage({ builtInCatalog });
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await api.plugins.install('weather');
    writeFiles(join(builtInCatalog, 'weather'), weather('1.1.0', ['more.invalid']));
    await install(PHONE);
    await api.browse.updates({ refresh: true });
    await api.assets.addBytes(Readable.from([PNG]), { name: 'a.png' });
    const run = await api.workflows.run({ file: 'storm.yaml', text: WORKFLOW });
    void api.tools.call('weather__alert');

    /** An address, what shows that it is ready, and a button to press first. */
    const views: [string, string, string?][] = [
      ['/', 'Update to 1.1.0'],
      ['/add', 'From its README'],
      ['/add/import', 'An absolute path', 'Another file'],
      ['/clients', 'restart the client'],
      ['/market', 'A .zip, .tgz', 'From a URL'],
      ['/market/sources', 'Optional.', 'Add a source'],
      ['/market', 'Needs your consent', 'Update Weather'],
      ['/market', '1.1.0 · built-in'],
      ['/market/sources', '1 plugin'],
      ['/plugins/weather', 'Rain'],
      ['/plugins/weather/settings', 'WEATHER_KEY'],
      ['/plugins/weather/settings', 'Pro: ten days ahead', 'Which plan?'],
      ['/plugins/weather/permissions', 'Grant…'],
      ['/plugins/weather/permissions', 'Let it', 'Add a grant'],
      ['/plugins/weather', 'Delete those too', 'Uninstall'],
      ['/plugins/weather/limits', 'outranks'],
      ['/plugins/phone/channel', 'Link by QR'],
      ['/plugins/phone/channel', 'number', 'Use a code'],
      ['/plugins/weather/tools', 'Send an alert.'],
      ['/plugins/weather/instances', 'This one'],
      ['/plugins/weather/log', 'Started.'],
      ['/plugins/none', 'Try again'],
      ['/tools', 'Send an alert.'],
      ['/tools/weather__forecast', 'Not run yet'],
      ['/calls', 'Latency'],
      ['/calls', 'Input', 'weather__radar'],
      ['/assets', 'a.png'],
      ['/assets', 'image/png', 'a.png'],
      ['/workflows', '1 of 3 nodes done'],
      ['/workflows', 'Nothing runs yet.', 'Run a workflow'],
      [`/workflows/${run.id}`, 'Input of second'],
      ['/system', 'OpenAI'],
      ['/system/tokens', 'signed in as you'],
      ['/system/tokens', 'Only read-only tools', 'Create a token'],
      ['/system/backup', 'Make a backup'],
      ['/system/settings', 'Allow fake-IP addresses'],
      ['/system/workers', 'Every call runs on this machine'],
      ['/system/health', 'Fine', 'Run the checks'],
    ];
    for (const [path, text, button] of views) {
      await page.evaluate(`history.pushState(null, '', '${url}${path}')`);
      if (button) await press(button);
      await see(text);
      expect.soft(await faults(), `${path} ${text}`).toEqual([]);
      expect.soft(await page.evaluate('document.documentElement.scrollWidth'), path).toBeLessThanOrEqual(width);
      if (width > 1000) expect.soft(await unreachable(page), `${path} ${text}`).toEqual([]);
      if (button) await page.keyboard.press('Escape');
    }

    await page.evaluate("void document.body.append(document.createElement('button'))");
    expect(await faults()).toEqual([expect.stringContaining('button-name')]);
  },
  180_000,
);

test.skipIf(lacks(BROWSER))('the keyboard alone installs, sets up, runs and uninstalls a plugin', async () => {
  const builtInCatalog = tempDir();
  writeFiles(join(builtInCatalog, 'weather'), weather());
  const { page, dialog, api, see } = await openPage({ builtInCatalog });
  const { keyboard } = page;
  async function tabTo(role: 'link' | 'button' | 'textbox', name: string) {
    const control = ((await dialog.count()) > 0 ? dialog : page).getByRole(role, { name, exact: true }).first();
    await control.waitFor();
    for (let count = 0; !(await control.evaluate((element) => element.matches(':focus'))); count++) {
      expect(count, `Tab reaches ${name}`).toBeLessThan(60);
      await keyboard.press('Tab');
    }
  }
  const activate = (role: 'link' | 'button', name: string) => tabTo(role, name).then(() => keyboard.press('Enter'));

  await activate('link', 'Browse the market');
  await activate('button', 'Install Weather');
  await activate('button', 'Install');
  await see('Your number?');
  await keyboard.type('+4740000000\n');
  await see('Pro: ten days ahead');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await dialog.getByLabel('Your key?').waitFor();
  await keyboard.type('a-secret-key\n');
  await dialog.waitFor({ state: 'detached' });
  await activate('link', 'Tools');
  await activate('link', 'forecast');
  await tabTo('textbox', 'city');
  await keyboard.type('Oslo');
  await activate('button', 'Run');
  await see('"keyLength"');
  await activate('link', 'Its plugin');
  await activate('button', 'Uninstall');
  await activate('button', 'Uninstall');
  await see('No plugins yet');
  expect(await api.calls.list()).toMatchObject([{ input: { city: 'Oslo' }, output: { keyLength: 12 } }]);
});
