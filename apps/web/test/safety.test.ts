import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { openDaemon } from '../../../test/support/daemon.ts';
import { BROWSER, lacks } from '../../../test/support/programs.ts';
import { openPage } from './page.ts';
import { PNG, weather } from './plugins.ts';

const SCRIPT = '<script>window.ran = true</script>';

describe.skipIf(lacks(BROWSER))('the page', () => {
  test('signs in by a link that works once, and leaves neither it nor a cookie behind', async () => {
    const { page, api, url, link, errors, see } = await openPage();
    expect(page.url()).toBe(`${url}/`);
    expect(await page.context().cookies()).toEqual([]);
    await page.reload();
    await see('No plugins yet');

    await api.tokens.revoke('page');
    await page.reload();
    await see('plugyard tokens link');
    await page.goto(link);
    await see('This link has been used');
    await page.goto((await api.tokens.link()).url);
    await see('No plugins yet');
    expect(errors.splice(0).filter((error) => !error.includes('401'))).toEqual([]);
  });

  test('says when the daemon has gone, and catches up when it is back', async () => {
    const { page, daemon, home, url, errors, see } = await openPage();
    await see('No plugins yet');
    await daemon.close();
    await see('The daemon does not answer');
    await (await openDaemon({ home, port: Number(new URL(url).port) })).install(weather());
    await see('Weather');
    await page.getByText('The daemon does not answer').waitFor({ state: 'detached' });
    await page.close();
    expect(errors.splice(0).filter((error) => !/Failed to load resource/.test(error))).toEqual([]);
  });

  test('shows script tags in a README, a result and an asset as text', async () => {
    const { page, dialog, api, install, visit, see, press } = await openPage();
    const readme = [
      SCRIPT,
      'Before <img src=x onerror="window.ran = true"> &copy;',
      '[code](javascript:window.ran=true) [guide](docs/guide.md) [up](../LICENSE) [below](#the-end)',
      '![own](./docs/a%20b.png) ![far](http://127.0.0.1:1/a.png) ![gone](../a.png)',
      '## The end',
    ];
    await install({ ...weather(), 'README.md': readme.join('\n\n'), 'docs/a b.png': PNG });
    await visit('/plugins/weather');
    await see(SCRIPT);
    await see('Before <img src=x onerror="window.ran = true"> ©');
    const article = page.getByRole('article');
    expect(await article.locator('a').evaluateAll((links) => links.map((a) => a.getAttribute('href')))).toEqual([
      'https://github.com/example/plugins/tree/main/weather/docs/guide.md',
      'https://github.com/example/plugins/tree/main/LICENSE',
      `#${await article.getByRole('heading').getAttribute('id')}`,
    ]);
    await expect
      .poll(() => article.locator('img').evaluateAll((all) => all.map((image: any) => [image.alt, image.naturalWidth])))
      .toEqual([['own', 1]]);

    await page.getByRole('link', { name: 'Tools' }).first().click();
    await page.getByRole('link', { name: 'forecast' }).click();
    await page.getByLabel('city').fill(`${SCRIPT}\u202E`);
    await press('Run');
    expect(await page.locator('pre').innerText()).toContain(`${SCRIPT}\\u202e`);

    await api.assets.addBytes(Readable.from([Buffer.from(SCRIPT)]), { name: 'a.html' });
    await page.getByRole('link', { name: 'Assets' }).click();
    await press('a.html');
    await dialog.getByText(SCRIPT).waitFor();
    expect(await page.evaluate('window.ran')).toBeUndefined();
  });

  test('downloads an asset with no token in any address, and can cancel that', async () => {
    const { page, api, visit, press } = await openPage();
    const bytes = Buffer.alloc(3e6, 'abc');
    await api.assets.addBytes(Readable.from([bytes]), { name: 'large.bin' });
    await api.assets.addBytes(Readable.from([PNG]), { name: 'a.png' });
    const addresses: string[] = [];
    page.on('request', (request) => addresses.push(request.url()));
    await visit('/assets');
    await expect.poll(() => page.locator('.thumbnail img').evaluate((image: any) => image.naturalWidth)).toBe(1);

    const network = await page.context().newCDPSession(page);
    const throttle = (downloadThroughput: number) =>
      network.send('Network.emulateNetworkConditions', {
        offline: false,
        latency: 0,
        downloadThroughput,
        uploadThroughput: -1,
      });
    await throttle(50_000);
    await press('Download large.bin');
    await expect.poll(() => page.getByRole('progressbar').evaluate((bar: any) => bar.value)).toBeGreaterThan(0);
    const [broken] = await Promise.all([page.waitForEvent('requestfailed'), press('Cancel')]);
    expect(broken.url()).toMatch(/content$/);

    await throttle(-1);
    const [download] = await Promise.all([page.waitForEvent('download'), press('Download large.bin')]);
    expect([download.suggestedFilename(), readFileSync(await download.path()).equals(bytes)]).toEqual([
      'large.bin',
      true,
    ]);
    const token = await page.evaluate<string>('localStorage.getItem("plugyard:token")');
    expect(addresses.filter((address) => address.includes(token))).toEqual([]);
  });
});
