import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scriptPlugin } from '../../../packages/host/test/sample-plugins.ts';
import { tempDir } from '../../../test/support/files.ts';
import { mercuryManifest } from '../../../test/support/manifests.ts';
import { ID, LONG_DECIMAL, numberPlugin } from '../../../test/support/number-plugins.ts';
import { BROWSER, lacks } from '../../../test/support/programs.ts';
import { archiveOf, openPage } from './page.ts';
import { weather } from './plugins.ts';

const FLAKY = {
  'mercury-plugin.json': mercuryManifest({ contributes: { tools: [{ name: 'flaky', description: 'Fails once.' }] } }),
  'index.mjs': `let calls = 0;
    export function activate(ctx) {
      ctx.tools.register({ name: 'flaky', execute() { if (calls++ === 0) throw new Error('Not yet.'); } });
    }`,
};

describe.skipIf(lacks(BROWSER))('on the page', () => {
  test('a masked result says so, and the settings unmask the credential', async () => {
    const { page, api, install, visit, see, press } = await openPage();
    await install(
      scriptPlugin('return { ok: true, output: { to: env.USER } };', { instance: { credentials: [{ key: 'USER' }] } }),
    );
    await api.secrets.set('demo', 'USER', 'alice.smith');
    await visit('/tools/demo__run');
    await press('Run');
    await see('[secret] stands for the value of USER');
    await visit('/plugins/demo/settings');
    await page.getByRole('switch', { name: 'Mask USER', checked: true }).click();
    await page.getByRole('switch', { name: 'Mask USER', checked: false }).waitFor();
    await visit('/tools/demo__run');
    await press('Run');
    await see('alice.smith');
  });

  test('long numbers keep their digits in the form, its JSON editor, the result and the call log', async () => {
    const { page, install, visit, see, press } = await openPage();
    await install(await numberPlugin('stdio server'));
    await visit('/tools/demo__take');
    await page.getByLabel(/^id /).fill(ID);
    await page.getByLabel(/^amount /).fill('1e999');
    await page.getByLabel(/^any /).fill(`[${LONG_DECIMAL}]`);
    await page.getByLabel(/^kind /).selectOption({ label: '1234567890123456790' });
    const input = `{"id":${ID},"amount":1e999,"any":[${LONG_DECIMAL}],"kind":1234567890123456790}`;
    await press('Run');
    await see(input.replaceAll('"', '\\"'));
    await page.getByText('JSON', { exact: true }).click();
    expect((await page.getByLabel('Input as JSON').inputValue()).replace(/\s/g, '')).toBe(input);
    await visit('/calls');
    await see(input);
    await visit('/tools/demo__find');
    await press('Run');
    await see(`"id": "${ID}"`);
  });

  test('tools are switched, and instances, keys, tokens and plugins come and go', async () => {
    const { page, dialog, api, install, visit, see, press, choose, follow } = await openPage();
    await install(weather());
    await visit('/tools/weather__alert');
    await page.getByRole('switch', { name: 'Offer weather__alert' }).click();
    await page.getByRole('switch', { name: 'Ask me' }).click();
    await expect.poll(() => api.tools.get('weather__alert')).toMatchObject({ switchedOn: false, asksFirst: false });

    await follow('Its plugin');
    await follow('Instances');
    await press('Add an instance');
    await dialog.getByLabel('Name').fill('not so');
    await choose('Add');
    await see('cannot name an instance');
    await dialog.getByLabel('Name').fill('work');
    await choose('Add');
    await choose('Skip');
    await choose('Keep as it is');
    await see('weather@work');

    await visit('/plugins/weather');
    await press('Uninstall');
    await see('all 2 of its instances: weather, weather@work');
    await dialog.getByRole('checkbox').check();
    await choose('Uninstall');
    await see('No plugins yet');
    expect(await api.plugins.preview(tempDir(weather()))).toMatchObject({ inheritsData: false });

    await visit('/system');
    await press('Set key for OpenAI');
    await dialog.getByLabel('API key').fill('a-provider-key');
    await choose('Save');
    await see('Key is set');
    await follow('Tokens');
    await press('Create a token');
    await dialog.getByLabel('Name').fill('editor');
    await dialog.getByLabel('Only read-only tools').check();
    await dialog.getByLabel('shows me approval forms').check();
    await choose('Create');
    await see(/^pyd_/);
    expect(await api.tokens.list()).toMatchObject([
      { name: 'page' },
      { name: 'editor', readOnly: true, showsForms: true },
    ]);
  });

  test('a long log is paged, and a failed run is resumed from its graph', async () => {
    const { page, api, install, visit, see, press } = await openPage();
    await install(weather());
    for (let number = 1; number <= 25; number++) await api.tools.call('weather__forecast', { city: `town-${number}.` });
    await visit('/calls');
    await see('town-25.');
    await press('Older');
    await see('town-1.');
    expect(await page.getByRole('row', { name: /town/ }).count()).toBe(5);
    await page.goBack();
    await see('town-25.');

    await api.plugins.install(tempDir(FLAKY));
    const text = 'nodes: { first: { tool: demo__flaky }, second: { tool: weather__alert, needs: [first] } }';
    const { id } = await api.workflows.run({ file: 'a.yaml', text });
    await visit(`/workflows/${id}`);
    const nodes = () => page.getByRole('group', { name: 'Nodes' }).locator('.outcome').allTextContents();
    await expect.poll(nodes).toEqual(['Failed', 'Not run']);
    await press('Resume');
    await expect.poll(nodes).toEqual(['Succeeded', 'Succeeded']);
  });

  test('without a jail, code from an archive needs a yes of its own', async () => {
    const { page, dialog, api, visit, see, choose } = await openPage({ jail: false });
    await visit('/market');
    await page.locator('[type=file]').setInputFiles(join(tempDir({ 'w.tgz': archiveOf(weather()) }), 'w.tgz'));
    await choose('Install');
    expect(await dialog.getByRole('checkbox').evaluate((box: any) => box.matches(':focus:invalid'))).toBe(true);
    expect(await api.plugins.list()).toEqual([]);
    await dialog.getByRole('checkbox').check();
    await choose('Install');
    await see('Weather 1.0.0 is installed.');
  });
});
