import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { lacks } from '../../../test/support/programs.ts';
import { openPage } from './page.ts';
import { PNG, weather } from './plugins.ts';

const WORKFLOW = `nodes:
  first: { tool: weather__forecast, input: { city: Oslo } }
  second: { tool: weather__radar, needs: [first] }
  third: { tool: weather__alert, needs: [second] }`;

test.skipIf(lacks('chromium')).each([
  ['light', 1280],
  ['dark', 360],
] as const)(
  'in the %s theme and %i pixels wide, every view fits and axe finds nothing serious',
  async (colorScheme, width) => {
    const builtInCatalog = tempDir();
    writeFiles(join(builtInCatalog, 'weather'), weather());
    const { page, api, url, see, press, faults } = await openPage({ builtInCatalog });
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await api.plugins.install('weather');
    writeFiles(join(builtInCatalog, 'weather'), weather('1.1.0', ['more.invalid']));
    await api.browse.updates({ refresh: true });
    await api.assets.addBytes(Readable.from([PNG]), { name: 'a.png' });
    const run = await api.workflows.run({ file: 'storm.yaml', text: WORKFLOW });
    void api.tools.call('weather__alert');

    /** An address, what shows that it is ready, and a button to press first. */
    const views: [string, string, string?][] = [
      ['/', 'Update to 1.1.0'],
      ['/market', 'Needs your consent', 'Update Weather'],
      ['/market', '1.1.0 · built-in'],
      ['/market/sources', '1 plugin'],
      ['/plugins/weather', 'Rain'],
      ['/plugins/weather/settings', 'WEATHER_KEY'],
      ['/plugins/weather/settings', 'Pro: ten days ahead', 'Which plan?'],
      ['/plugins/weather/permissions', 'Grant…'],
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
      [`/workflows/${run.id}`, 'Input of second'],
      ['/system', 'OpenAI'],
      ['/system/tokens', 'signed in as you'],
      ['/system/settings', 'Memory limit'],
      ['/system/workers', 'Every call runs on this machine'],
      ['/system/health', 'Fine', 'Run the checks'],
    ];
    for (const [path, text, button] of views) {
      await page.evaluate(`history.pushState(null, '', '${url}${path}')`);
      if (button) await press(button);
      await see(text);
      expect.soft(await faults(), `${path} ${text}`).toEqual([]);
      expect.soft(await page.evaluate('document.documentElement.scrollWidth'), path).toBeLessThanOrEqual(width);
      if (button) await page.keyboard.press('Escape');
    }

    await page.evaluate("void document.body.append(document.createElement('button'))");
    expect(await faults()).toEqual([expect.stringContaining('button-name')]);
  },
  180_000,
);
