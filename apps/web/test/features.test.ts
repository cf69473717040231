import { once } from 'node:events';
import { connect } from '@plugyard/host-daemon/client';
import { describe, expect, test } from 'vitest';
import { openCli, startServing } from '../../../test/support/cli.ts';
import { tempDir } from '../../../test/support/files.ts';
import { BROWSER, lacks } from '../../../test/support/programs.ts';
import { openPage, signIn } from './page.ts';
import { DESK, deskIn, weather } from './plugins.ts';

const FIREFOX = 'Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0';
const WORKFLOW = `inputs: { word: null }
nodes:
  first: { tool: desk__note, input: { text: "{{inputs.word}}" } }
  second: { tool: desk__note, input: { text: "after {{first.output.noted}}", hold: true } }`;

describe.skipIf(lacks(BROWSER))('on the page', () => {
  test('browsers are told apart, a new link replaces the old token, and signing out revokes it', async () => {
    const { page, api, url, daemon, visit, see, press, choose, allowFailedRequests } = await openPage();
    allowFailedRequests();
    await signIn(daemon.signInLink(), { userAgent: FIREFOX });
    const tokenNow = () => page.evaluate<string>('localStorage.getItem("plugyard:token")');
    const isValid = (token: string) =>
      connect({ url, token })
        .then((other) => other.tokens.list())
        .then(
          () => true,
          () => false,
        );
    const old = await tokenNow();
    await page.goto(daemon.signInLink());
    await expect
      .poll(async () => isValid(await tokenNow()).then(async (valid) => valid && (await tokenNow()) !== old))
      .toBe(true);
    expect(await isValid(old)).toBe(false);

    await visit('/system/tokens');
    await expect
      .poll(() => page.locator('.row-title').allTextContents())
      .toEqual([
        expect.stringMatching(/^Firefox on Windows \(\w+\)$/),
        expect.stringMatching(/^Chrome .*This browser$/),
      ]);
    await press('Sign out');
    await choose('Sign out');
    await see('Sign in to Plugyard');
    expect(await api.tokens.list()).toMatchObject([{ device: 'Firefox on Windows' }]);
  });

  test('a form has nested objects and lists of them, takes a dropped file, and leads to its first error', async () => {
    const { page, api, install, visit, see, press, drop, faults } = await openPage();
    await install(DESK);
    await page.setViewportSize({ width: 360, height: 500 });
    await visit('/tools/desk__plan');
    const stop = (number: number) => page.getByRole('group', { name: `stops ${number}` });
    for (const city of ['', 'Wrong', 'Bergen']) {
      await press('Add to stops');
      await page.getByLabel('city').last().fill(city);
    }
    await see('Where to stop.');
    await press('Remove stops 2');
    await drop('[aria-label="stops 2"] select', { 'fjord.png': Buffer.from('png') });
    await press('Fill in home');
    await press('Fill in next');
    await page.getByLabel('street').last().fill('Main');
    await press('Run');
    await see('city needs a value.');
    const isInView = 'document.activeElement.getBoundingClientRect().top > 0';
    expect([await stop(1).locator(':focus').count(), await page.evaluate(isInView)]).toEqual([1, true]);
    expect(await faults()).toEqual([]);

    await page.keyboard.type('Oslo');
    await press('Run');
    const [photo] = await api.assets.list();
    expect(JSON.parse(await page.locator('pre').innerText()).input).toEqual({
      stops: [{ city: 'Oslo' }, { city: 'Bergen', photo: photo?.id }],
      home: { next: { street: 'Main' } },
    });
    expect(await page.getByRole('dialog').count()).toBe(0);
  });

  test('calls are searched, filtered by caller and time, and paged both ways', async () => {
    const { page, api, install, visit, see, press } = await openPage();
    await install(DESK);
    const titles = [...Array.from({ length: 62 }, (_, index) => `trip-${index + 1}.`), '100% "C:\\a"'];
    for (const [index, title] of titles.entries())
      await api.tools.call('desk__plan', { title }, { role: 'agent', name: index === 0 ? 'early' : 'late' });
    const rows = () => page.getByRole('row', { name: /desk__plan/ }).count();
    await visit('/calls');
    for (const [button, first] of [
      ['Older', 43],
      ['Older', 23],
      ['Newer', 43],
    ] as const) {
      await press(button);
      await page.locator('tbody tr:first-child').getByText(`trip-${first}.`).waitFor();
    }
    await page.getByLabel('Search calls').fill('% c:\\A"');
    await expect.poll(rows).toBe(1);
    await see('100%');
    await page.getByLabel('Search calls').fill('');
    await page.getByLabel('Caller').focus();
    await page.getByLabel('Caller').selectOption('early');
    await see('trip-1.');
    expect(await rows()).toBe(1);
    for (const [label, time, count] of [
      ['From', '2999', 0],
      ['From', '2001', 1],
      ['Until', '2002', 0],
    ] as const) {
      await page.getByLabel(label).fill(`${time}-01-01T00:00`);
      await expect.poll(rows).toBe(count);
    }
    await expect(api.calls.list({ since: 'yesterday 5' })).rejects.toMatchObject({ code: 'INPUT_INVALID' });
  });

  test('a workflow is started, cancelled and resumed, and outlives a reload but not its daemon', async () => {
    const cli = openCli();
    const serving = await startServing(cli);
    await cli.run('plugins', 'install', tempDir(DESK), '--yes');
    const desk = deskIn((await cli.json('plugins', 'info', 'desk')).folders.data);
    const { page, dialog, visit, see, press, choose, follow, allowFailedRequests } = await signIn(serving.page);
    const nodes = () => page.getByRole('group', { name: 'Nodes' }).locator('.outcome').allTextContents();
    async function resume() {
      const before = desk.notes().length;
      await press('Resume');
      await choose('Repeat and resume');
      await expect.poll(desk.notes).toHaveLength(before + 1);
      await expect.poll(nodes).toEqual(['Succeeded', 'Running']);
    }

    await visit('/workflows');
    await press('Run a workflow');
    await dialog.getByLabel('Workflow').fill(WORKFLOW.replace('desk__note', 'desk__noet'));
    await choose('Check it');
    await dialog.getByRole('alert').waitFor();
    await dialog.getByLabel('Workflow').fill(WORKFLOW);
    await choose('Check it');
    await dialog.getByLabel('word').fill('hello');
    await choose('Run');
    await see('"text": "after hello"');
    await expect.poll(desk.notes).toHaveLength(2);
    await follow('See its call');
    await dialog.getByText('"text": "after hello"').waitFor();
    await dialog.getByRole('link', { name: 'second' }).click();
    await press('Cancel the run');
    await expect.poll(nodes).toEqual(['Succeeded', 'Interrupted']);

    await resume();
    allowFailedRequests();
    serving.child.kill('SIGKILL');
    await once(serving.child, 'exit');
    await expect.poll(nodes).toEqual(['Succeeded', 'Unknown: the daemon does not answer']);
    await startServing(cli, '--port', new URL(serving.url).port);
    await expect.poll(nodes).toEqual(['Succeeded', 'Interrupted']);

    await resume();
    await page.reload();
    await expect.poll(nodes).toEqual(['Succeeded', 'Running']);
    desk.release();
    await expect.poll(nodes).toEqual(['Succeeded', 'Succeeded']);
  });

  test("an error's remedy is a button or a link, and no command", async () => {
    const { page, api, install, visit, see, press, follow } = await openPage();
    await install(weather());
    await visit('/tools/weather__radar');
    await page.getByRole('button', { name: 'Run' }).waitFor();
    await api.plugins.disable('weather');
    await press('Run');
    await press('Turn it on');
    await expect.poll(() => api.plugins.info('weather')).toMatchObject({ status: 'running' });
    await press('Run');
    await page.getByRole('alert').getByText('radar.invalid').first().waitFor();
    expect(await page.getByRole('alert').innerText()).not.toContain('plugyard ');
    await follow('Open its permissions');
    await see('Grant…');
  });
});
