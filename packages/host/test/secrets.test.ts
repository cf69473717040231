import { cpSync, existsSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { openHost, TEST_ENV } from '../../../test/support/host.ts';
import { dataOf, filesHolding, filesUnder, modulePlugin } from './sample-plugins.ts';

const hex = (text: string) => Buffer.from(text).reverse().toString('hex');
const PLUGIN = {
  permissions: { secrets: ['API_KEY'], optionalSecrets: { API_KEY: 'Alerts' }, providers: { openai: 'Voice' } },
  settings: {
    version: 1,
    fields: {
      unit: { type: 'enum', label: 'Unit', options: ['c', 'f'], optionLabels: { f: 'Fahrenheit' } },
      maxTokens: { type: 'number', label: 'Tokens' },
      apiKey: { type: 'secret', label: 'Key', secret: 'API_KEY' },
    },
  },
};

async function withPlugin(options = {}) {
  const opened = await openHost(options);
  await opened.install(modulePlugin('1.0.0', PLUGIN));
  return { ...opened, about: async () => dataOf(await opened.call('demo__about')) };
}

test('a secret reaches its plugin byte for byte', async () => {
  const { host, about } = await withPlugin();
  for (const value of ['p#ss', 'a$b', `it's "x"`, 'C:\\new', 'one\ntwo\nthree']) {
    await host.secrets.set('demo', 'API_KEY', value);
    expect((await about()).key).toBe(hex(value));
  }
});

test('a change in the menu leaves a secret that shows as set, and a number stays a number', async () => {
  const { host, about } = await withPlugin();
  await host.settings.set('demo', 'apiKey', 'hunter2-hunter2');
  await host.settings.set('demo', 'maxTokens', '8192');
  let step = await host.settings.begin('demo', 'menu');
  expect(step.view).toMatchObject({ fields: [{}, { display: '8192' }, { display: 'set' }] });
  step = await host.settings.advance('demo', step.state, { type: 'edit', key: 'unit' });
  step = await host.settings.advance('demo', step.state, { type: 'value', value: 'f' });
  expect(step.said.join()).toContain('Fahrenheit');
  expect(await about()).toMatchObject({ key: hex('hunter2-hunter2'), settings: { unit: 'f', maxTokens: 8192 } });
});

test("a plugin cannot claim another's secret by its name", async () => {
  const { host, install, call } = await withPlugin();
  await host.secrets.set('demo', 'API_KEY', 'mine');
  await install(modulePlugin('1.0.0', { ...PLUGIN, id: 'other' }));
  expect(dataOf(await call('other__about')).key).toBeUndefined();
});

test("the home's .env gives declared names only, is read again when it changes, and yields to a saved secret", async () => {
  const { host, home, about, call } = await withPlugin();
  writeFiles(home, { '.env': '\uFEFFAPI_KEY="p#ss $HOME"\r\nOTHER=x\r\n' });
  expect((await about()).key).toBe(hex('p#ss $HOME'));
  expect(dataOf(await call('demo__about', { tell: 'OTHER' }))).toEqual({});
  writeFiles(home, { '.env': 'export API_KEY=second # note' });
  expect((await about()).key).toBe(hex('second'));
  await host.secrets.set('demo', 'API_KEY', 'saved');
  expect((await about()).key).toBe(hex('saved'));
});

test('a missing provider and a missing optional secret are each told once, and stay in the info', async () => {
  const { host } = await withPlugin();
  expect((await host.settings.takeNotices('demo')).map(({ name }) => name).sort()).toEqual(['API_KEY', 'openai']);
  expect(await host.settings.takeNotices('demo')).toEqual([]);
  expect((await host.plugins.info('demo')).missing).toHaveLength(2);
});

test("a provider's key comes from the environment until one is saved, and goes only to those that declare it", async () => {
  const { host, install, call } = await withPlugin({ env: { ...TEST_ENV, OPENAI_API_KEY: 'env' } });
  await install(modulePlugin('1.0.0', { id: 'other' }));
  const told = async (id: string, name: string) =>
    dataOf(await call(`${id}__about`, { tell: `MERCURY_PROVIDER_OPENAI_${name}` })).told;
  expect(await told('demo', 'API_KEY')).toBe('env');
  await host.providers.set('openai', { apiKey: 'saved', baseUrl: 'https://llm.example/v1' });
  expect([await told('demo', 'API_KEY'), await told('other', 'API_KEY')]).toEqual(['saved', undefined]);
  expect(await host.providers.remove('openai')).toMatchObject({ source: 'environment', isDefaultUrl: true });
});

test('the owner is told once that the key is in a file that only they can read', async () => {
  const { host, home } = await withPlugin();
  expect((await host.settings.set('demo', 'unit', 'c')).notice).toBeUndefined();
  expect((await host.secrets.set('demo', 'API_KEY', 'k')).notice).toContain(join(home, 'secrets.key'));
  expect((await host.providers.set('grok', { apiKey: 'k' })).notice).toBeUndefined();
  const modes = ['', 'secrets.key', 'plugyard.db'].map((name) => statSync(join(home, name)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600]);
});

test('no secret is in any answer, event or file, even when the plugin gives it away', async () => {
  const { host, home, call } = await withPlugin();
  const shown: unknown[] = [];
  host.subscribe((event) => shown.push(event));
  shown.push(
    await host.secrets.set('demo', 'API_KEY', 'canary-4711'),
    await host.providers.set('openai', { apiKey: 'sk-canary-4711' }),
    await call('demo__about', { tell: 'API_KEY', echo: 'canary-4711' }),
    await call('demo__about', { tell: 'MERCURY_PROVIDER_OPENAI_API_KEY' }),
    await host.plugins.info('demo'),
    await host.plugins.logs('demo'),
    await host.calls.list(),
    await host.settings.begin('demo', 'menu'),
    await host.secrets.list(),
  );
  expect(JSON.stringify(shown)).toContain('using [secret]');
  expect(JSON.stringify(shown)).not.toContain('canary');
  await host.close();
  expect(filesHolding(home, 'canary')).toEqual([]);
});

describe('damage', () => {
  async function usedHome() {
    const { host, home, about } = await withPlugin();
    await host.secrets.set('demo', 'API_KEY', 'k');
    await about();
    await host.close();
    return home;
  }
  const contentsOf = (home: string) =>
    filesUnder(home)
      .filter((file) => !/-(wal|shm)$/.test(file))
      .map((file) => [file, readFileSync(file, 'base64')]);
  const cut = (size: (whole: number) => number) => (file: string) => truncateSync(file, size(statSync(file).size));

  test.each([
    ['missing', (file: string) => rmSync(file)],
    ['empty', cut(() => 0)],
    ['cut to one page', cut(() => 4096)],
    ['cut within its last page', cut((whole) => whole - 100)],
    ['overwritten', (file: string) => writeFileSync(file, Buffer.alloc(8192, 'x'))],
  ])('a store that is %s is reported, and nothing is changed', async (_, damage) => {
    const home = await usedHome();
    damage(join(home, 'plugyard.db'));
    const before = contentsOf(home);
    await expect(openHost({ home })).rejects.toMatchObject({ code: 'STORE_DAMAGED' });
    expect(contentsOf(home)).toEqual(before);
  });

  test('a store with a bad page has no package cleared away on its word', async () => {
    const home = await usedHome();
    const store = readFileSync(join(home, 'plugyard.db'));
    const schema = new DatabaseSync(join(home, 'plugyard.db'));
    const { rootpage } = schema.prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'assets'").get();
    schema.close();
    const copy = tempDir({
      'plugyard.db': store.fill('x', (rootpage - 1) * 4096, rootpage * 4096),
      'packages/unlisted/code': '',
    });
    const { host } = await openHost({ home: copy });
    await expect(host.plugins.update('demo')).rejects.toMatchObject({ code: 'STORE_DAMAGED' });
    expect(existsSync(join(copy, 'packages/unlisted/code'))).toBe(true);
  });

  test('removing an asset leaves the files that a restored store does not know', async () => {
    const { host, home } = await openHost();
    const file = join(tempDir({ a: 'a' }), 'a');
    cpSync(file, join(home, 'assets/asset_newer'));
    await host.assets.remove((await host.assets.add(file)).id);
    expect(filesUnder(join(home, 'assets'))).toEqual([join(home, 'assets/asset_newer')]);
  });

  test.each([
    ['missing', (file: string) => rmSync(file)],
    ['empty', cut(() => 0)],
    ['cut short', cut((whole) => whole - 10)],
  ])('a key that is %s is reported and never replaced, and works again once restored', async (_, damage) => {
    const home = await usedHome();
    const keyFile = join(home, 'secrets.key');
    const key = readFileSync(keyFile);
    damage(keyFile);
    const read = () => existsSync(keyFile) && readFileSync(keyFile, 'hex');
    const damaged = read();
    const { host, call } = await openHost({ home });
    expect(await call('demo__about')).toMatchObject({ error: { code: 'KEY_UNAVAILABLE' } });
    await expect(host.secrets.set('demo', 'API_KEY', 'new')).rejects.toMatchObject({ code: 'KEY_UNAVAILABLE' });
    expect([read(), (await host.plugins.list()).length]).toEqual([damaged, 1]);
    writeFileSync(keyFile, key);
    expect(dataOf(await call('demo__about')).key).toBe(hex('k'));
  });
});
