import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { serve } from '../../../test/support/loopback.ts';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';
import { remotePlugin } from '../../../test/support/oauth.ts';
import { BROWSER, lacks } from '../../../test/support/programs.ts';
import { wholeServer } from '../../../test/support/whole-server.ts';
import { archiveOf, openPage, signIn } from './page.ts';
import { DESK, deskIn, PNG, weather } from './plugins.ts';

/** A tenth of a second of silence. */
const WAV = Buffer.concat([
  Buffer.from('524946464403000057415645666d74201000000001000100401f0000401f0000010008006461746120030000', 'hex'),
  Buffer.alloc(800, 128),
]).toString('base64');

describe.skipIf(lacks(BROWSER))('on the page', () => {
  test("a server's prompts, resources, results, forms and limits", async () => {
    const { page, dialog, api, install, visit, see, press, choose, follow, check } = await openPage();
    await install(wholeServer());
    await visit('/plugins/whole/content');
    await see('Read note://today first.');
    await check('content');
    await press('Fill in greet');
    await dialog.getByLabel('who').fill('Ann');
    await choose('Show it');
    await see('Greet Ann with none');
    await check('prompt');
    await choose('Close');
    await press('Fill in A day');
    await dialog.getByLabel('Address').fill('note://file');
    await choose('Show it');
    const [download] = await Promise.all([page.waitForEvent('download'), choose('Download file')]);
    expect(readFileSync(await download.path(), 'utf8')).toBe('PK none');

    async function run(tool: string, input: object) {
      await visit(`/tools/whole__${tool}`);
      await press('JSON');
      await page.getByLabel('Input as JSON').fill(JSON.stringify(input));
      await press('Run');
    }
    const content = [
      { type: 'text', text: 'Before' },
      { type: 'audio', mimeType: 'audio/wav', data: WAV },
      { type: 'image', mimeType: 'image/png', data: PNG.toString('base64') },
      { type: 'resource', resource: { uri: 'note://inside', text: 'After' } },
      { type: 'resource_link', uri: 'note://today', name: 'Today' },
    ];
    await run('give', { result: { content } });
    await expect.poll(() => page.locator('audio').evaluate((audio: any) => audio.duration)).toBe(0.1);
    expect(await page.locator('pre').allTextContents()).toEqual(['Before', 'After']);
    await check('blocks');
    await press('Read Today');
    await see('whole: none');

    const requestedSchema = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
    await run('ask', { method: 'elicitation/create', params: { message: 'Which city?', requestedSchema } });
    await page.getByRole('article').getByLabel('city').fill('Oslo');
    await check('form');
    await press('Send');
    await see('"city": "Oslo"');

    await visit('/plugins/whole/limits');
    await see('It is stopped after 10 minutes without use');
    await check('limits');
    const { label } = (await api.plugins.info('whole')).limits.find(({ key }) => key === 'timeoutSeconds')!;
    await press(`Change ${label}`);
    await page.keyboard.type('1\n');
    await see('its own');
    await run('hold', {});
    await follow('Give it more time');
    await dialog.getByLabel('Seconds').fill('900');
    await check('timeout');
    await choose('Save');
    await see('900 s');
    expect(await api.tools.get('whole__hold')).toMatchObject({ timeoutSeconds: 900 });
  });

  test('tools are ranked, a refused input leads to its field, and approvals are answered together', async () => {
    const { page, api, install, visit, see, press, choose, check } = await openPage();
    await install(DESK);
    await visit('/tools?q=taking notes');
    await expect.poll(() => page.locator('.row-title code').allTextContents()).toEqual(['desk__note']);

    await page.setViewportSize({ width: 360, height: 400 });
    await visit('/tools/desk__plan');
    await press('Add to stops');
    await page.getByLabel('city').fill('Oslo');
    await page.getByLabel('nights').fill('1.5');
    await press('Run');
    const nights = page.getByLabel('nights').and(page.locator(':focus[aria-invalid]'));
    await nights.waitFor();
    expect((await nights.boundingBox())?.y).toSatisfy((top: number) => top > 0 && top < 400);

    await page.setViewportSize({ width: 1280, height: 720 });
    const note = (text: string) => api.tools.call('desk__note', { text });
    const calls = [note('a'), note('b')];
    await expect.poll(() => api.approvals.list()).toHaveLength(2);
    await visit('/calls');
    await press('Answer all…');
    await see('Answer 2 calls');
    await check('answer-all');
    const unseen = note('c');
    await expect.poll(() => page.locator('.approval').count()).toBe(3);
    await choose('Allow each once');
    await Promise.all(calls);
    await expect.poll(() => page.locator('.approval').count()).toBe(1);
    await press('Deny');
    expect(await unseen).toMatchObject({ ok: false });
    expect(
      deskIn((await api.plugins.info('desk')).folders.data)
        .notes()
        .sort(),
    ).toEqual(['a', 'b']);
  });

  test('a failed start is tried again, refused credentials need the owner, and a setup offers its server', async () => {
    const { page, dialog, api, install, visit, see, press, choose, drop, check } = await openPage();
    const files = wholeServer();
    const folder = tempDir();
    const guard = `import { existsSync } from 'node:fs'; if (!existsSync('${folder}/ok')) throw new Error('No luck.');`;
    await install({ ...files, 'server.mjs': guard + files['server.mjs'] });
    await api.plugins.grant('whole', { read: [folder] });
    await api.plugins.enable('whole');
    const { url, port } = await serve((_, response) => void response.writeHead(401).end());
    await install(remotePlugin(url, { headers: { Authorization: 'Bearer wrong' } }));
    await visit('/?only=attention');
    await expect.poll(() => page.locator('.status').allTextContents()).toEqual(['Needs you', 'Failed to start']);
    await visit('/plugins/whole');
    await see('No luck.');
    await check('failed');
    writeFiles(folder, { ok: '' });
    await press('Try again');
    await see('Ready');

    const manifest = mosaelManifest({
      id: 'local',
      runtime: { kind: 'process', entry: 'index.mjs' },
      permissions: ['network:localhost'],
      instance: { config: [{ key: 'EDITOR_URL', required: true }] },
    });
    await drop('main', { 'local.tgz': archiveOf({ 'mosael.plugin.json': manifest, 'index.mjs': '' }) });
    await choose('Install');
    await dialog.getByRole('textbox').fill(url);
    await choose('Save');
    await see(`Reach 127.0.0.1:${port}`);
    await check('offers');
    await choose('Allow');
    await dialog.waitFor({ state: 'detached' });
    expect((await api.plugins.info('local')).permissions.granted).toMatchObject([{ target: `127.0.0.1:${port}` }]);
  });

  test('a slash command is run, and a link signs another browser in', async () => {
    const { dialog, page, install, visit, see, press, choose, check } = await openPage();
    await install({
      'mercury-plugin.json': mercuryManifest({
        id: 'echo',
        contributes: { commands: [{ name: 'echo', description: 'Repeat.' }] },
      }),
      'index.mjs': `export const activate = (ctx) => ctx.commands.register({ name: 'echo', run: (text, { reply }) => reply(text + '!') });`,
    });
    await visit('/plugins/echo/tools');
    await press('Run /echo');
    await dialog.getByLabel('Text').fill('Hello');
    await choose('Run');
    await see('Hello!');
    await check('command');
    await visit('/system/tokens');
    await press('Make a link');
    await signIn((await page.getByText('#signin=').textContent()) ?? '');
  });

  test('a backup is downloaded and restored, and an export is applied', async () => {
    const { page, api, install, visit, see, press, choose, check } = await openPage();
    await install(weather());
    await api.settings.set('weather', 'plan', 'pro');
    await api.secrets.set('weather', 'WEATHER_KEY', 'a-secret-key');
    await visit('/system/backup');
    await see('The key of your secrets');
    await check('backup');
    async function download(button: string) {
      const [saved] = await Promise.all([page.waitForEvent('download'), press(button)]);
      const path = join(tempDir(), saved.suggestedFilename());
      await saved.saveAs(path);
      return path;
    }
    const backup = await download('Download');
    expect(execFileSync('tar', ['tzf', backup], { encoding: 'utf8' })).toContain('index.mjs');
    const exported = await download('Export');
    await api.plugins.uninstall('weather', { purge: true });
    await page.locator('[type=file]').setInputFiles(exported);
    await see('weather: plan = "pro"');
    await check('apply');
    await choose('Apply');
    await see('weather still needs its secret WEATHER_KEY.');
    expect(await api.settings.list('weather')).toContainEqual(expect.objectContaining({ key: 'plan', value: 'pro' }));

    const other = await openPage();
    await other.visit('/system/backup');
    await other.press('Restore…');
    await other.dialog.getByLabel('File').fill(backup);
    await other.choose('Restore');
    await other.see('Restored 1 plugin');
  });
});
