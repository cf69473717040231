import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pack } from '@plugyard/packer';
import { describe, expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { dataOf, modulePlugin, scriptPlugin } from './sample-plugins.ts';

const WITH_KEY = {
  permissions: { secrets: ['API_KEY'] },
  settings: { version: 1, fields: { city: { type: 'string' } } },
};

describe('a preview', () => {
  test('shows the permissions, warns of desktop control, and installs and runs nothing', async () => {
    const { host, home } = await openHost();
    const permissions = { network: ['api.example.com'], secrets: ['API_KEY'], desktop: true };
    const preview = await host.plugins.preview(tempDir(modulePlugin('1.0.0', { permissions })));
    expect(preview.permissions.map(({ key, warning }) => [key, warning])).toEqual([
      ['desktop', true],
      ['network:api.example.com', undefined],
      ['secret:API_KEY', undefined],
    ]);
    expect(preview.tools).toEqual([{ name: 'demo__about', readOnly: true, asksFirst: false }]);
    expect(await host.plugins.list()).toEqual([]);
    expect(readdirSync(join(home, 'data'))).toEqual([]);

    await host.plugins.discard(preview.ticket);
    await expect(host.plugins.install(preview)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });

  test('gives a network label as the access that it brings, and any other as granting nothing', async () => {
    const { host } = await openHost();
    const { permissions } = await host.plugins.preview(
      tempDir(scriptPlugin('', { permissions: ['network:drive', 'gpu'] })),
    );
    expect(permissions.map(({ key }) => key)).toEqual(['network', 'label:gpu']);
  });

  test('names a missing entry file, and no temporary folder', async () => {
    const { host } = await openHost();
    await expect(host.plugins.preview(tempDir(modulePlugin('1.0.0', { entry: 'gone.mjs' })))).rejects.toThrow(
      'gone.mjs, which is not in the package.',
    );
  });

  test('installs the files that were shown, whatever became of the folder', async () => {
    const { host, call } = await openHost();
    const dir = tempDir(modulePlugin('1.0.0'));
    const preview = await host.plugins.preview(dir);
    writeFiles(dir, modulePlugin('6.6.6'));
    await host.plugins.install(preview);
    expect(dataOf(await call('demo__about')).version).toBe('1.0.0');
  });
});

test('a built-in example installs by its id', async () => {
  const { host } = await openHost({ builtInCatalog: tempDir({ 'x/.keep': '', ...prefixed('demo', modulePlugin()) }) });
  expect((await host.plugins.search('demo')).found).toMatchObject([{ id: 'demo', source: 'built-in' }]);
  expect(await host.plugins.install('demo')).toMatchObject({ origin: { kind: 'built-in' } });
  expect(await host.plugins.update('demo')).toBeNull();
});

test('without a jail, an archive needs a yes of its own, which its updates keep', async () => {
  const { host, home, call } = await openHost({ jail: false });
  const archive = async (version: string) => (await pack(tempDir(modulePlugin(version)))).file;
  const file = await archive('1.0.0');
  await expect(host.plugins.install(file)).rejects.toMatchObject({ code: 'CONSENT_REQUIRED' });
  expect(readdirSync(join(home, 'packages'))).toEqual([]);

  await host.plugins.install(file, { unconfined: true });
  writeFileSync(file, readFileSync(await archive('1.1.0')));
  await host.plugins.update('demo');
  expect(dataOf(await call('demo__about')).version).toBe('1.1.0');
});

test('installing the same version again repairs it', async () => {
  const { host, call } = await openHost();
  const dir = tempDir(scriptPlugin('return { ok: true, output: { well: true } };'));
  await host.plugins.install(dir);
  rmSync((await host.plugins.info('demo')).folders.package, { recursive: true });
  expect(await call('demo__run')).toMatchObject({ ok: false });
  await host.plugins.install(dir);
  expect(await call('demo__run')).toMatchObject({ data: { well: true } });
});

describe('uninstalling', () => {
  async function inUse() {
    const opened = await openHost();
    const dir = tempDir(modulePlugin('1.0.0', WITH_KEY));
    await opened.host.plugins.install(dir);
    await opened.host.settings.set('demo', 'city', 'Oslo');
    await opened.host.secrets.set('demo', 'API_KEY', 'k');
    await opened.host.plugins.grant('demo', { hosts: ['nas.example'] });
    await opened.call('demo__about');
    return { ...opened, dir };
  }

  test('keeps settings, secrets and data for a reinstall, but not grants', async () => {
    const { host, home, call, dir } = await inUse();
    await host.plugins.uninstall('demo');
    expect(readdirSync(join(home, 'packages'))).toEqual([]);
    expect(await call('demo__about')).toMatchObject({ error: { code: 'NOT_FOUND' } });

    const preview = await host.plugins.preview(dir);
    expect(preview.inheritsData).toBe(true);
    await host.plugins.install(preview);
    expect(dataOf(await call('demo__about'))).toMatchObject({ settings: { city: 'Oslo' }, key: '6b', calls: 2 });
    expect((await host.plugins.info('demo')).permissions.granted).toEqual([]);
  });

  test.each([false, true])('a purge leaves nothing (after a plain uninstall: %s)', async (isLater) => {
    const { host, call, dir } = await inUse();
    if (isLater) await host.plugins.uninstall('demo');
    await host.plugins.uninstall('demo', { purge: true });
    await host.plugins.install(dir);
    expect(dataOf(await call('demo__about'))).toEqual({ version: '1.0.0', settings: {}, calls: 1 });
  });
});

test('each instance has its own settings, secrets and data', async () => {
  const { host, home, install, call } = await openHost();
  await install(modulePlugin('1.0.0', WITH_KEY));
  await host.instances.add('demo', 'work');
  await host.settings.set('demo@work', 'city', 'Bergen');
  await host.secrets.set('demo', 'API_KEY', 'k');
  const [second] = await host.tools.overview('demo@work');
  await call('demo__about');
  expect(dataOf(await call('demo__about'))).toEqual({ version: '1.0.0', settings: {}, key: '6b', calls: 2 });
  expect(dataOf(await call(second!.name))).toEqual({ version: '1.0.0', settings: { city: 'Bergen' }, calls: 1 });

  await host.instances.remove('demo@work');
  expect(readdirSync(join(home, 'data'))).toEqual(['demo']);
});

describe('Scan', () => {
  test('lists good and broken folders, and neither runs nor rewrites any', async () => {
    const { host, home } = await openHost();
    const plugins = join(home, 'plugins');
    const manifest = `\uFEFF${JSON.stringify(modulePlugin()['mercury-plugin.json'])}\r\n`;
    writeFiles(plugins, {
      ...prefixed('good', { ...modulePlugin(), 'mercury-plugin.json': manifest }),
      ...prefixed('twin', modulePlugin()),
      'bad/mosael.plugin.json': '{ "id": ',
      'notes.txt': '',
    });
    symlinkSync('loop', join(plugins, 'loop'));
    expect((await host.plugins.scan()).found).toMatchObject([
      { status: 'broken', error: { code: 'MANIFEST_INVALID' } },
      { status: 'awaiting-consent', plugin: { id: 'demo' } },
      { status: 'broken', error: { code: 'ALREADY_EXISTS' } },
    ]);
    expect((await host.plugins.list()).map(({ status }) => status)).toEqual(['broken', 'awaiting-consent', 'broken']);
    expect(await host.tools.list()).toEqual([]);
    expect(readdirSync(join(home, 'data'))).toEqual([]);
    expect(readFileSync(join(plugins, 'good/mercury-plugin.json'), 'utf8')).toBe(manifest);
  });

  test('takes in changed files, waits for consent to wider ones, and never deletes the folder', async () => {
    const { host, home, call } = await openHost();
    const dir = join(home, 'plugins/demo');
    const rescan = async (word: string, fields = {}) => {
      writeFiles(dir, scriptPlugin(`return { ok: true, output: { word: '${word}' } };`, fields));
      return (await host.plugins.scan()).found[0]?.status;
    };
    const word = async () => dataOf(await call('demo__run')).word;
    await rescan('one');
    await host.plugins.enable('demo');
    expect([await rescan('one'), await word()]).toEqual(['installed', 'one']);
    expect([await rescan('two'), await word()]).toEqual(['updated', 'two']);
    expect([await rescan('three', { permissions: ['network:web'] }), await word()]).toEqual([
      'awaiting-consent',
      'two',
    ]);
    await host.plugins.enable('demo');
    expect(await word()).toBe('three');

    await host.plugins.uninstall('demo', { purge: true });
    expect(existsSync(join(dir, 'main.mjs'))).toBe(true);
  });

  test.each([
    ['another plugin that has taken its folder', { id: 'other' }],
    ['a permission that Scan did not show', { permissions: { network: ['example.com'] } }],
  ])('enabling an id never installs %s', async (_, changed) => {
    const { host, home } = await openHost();
    writeFiles(join(home, 'plugins/demo'), modulePlugin());
    await host.plugins.scan();
    writeFiles(join(home, 'plugins/demo'), modulePlugin('1.0.0', changed));
    await expect(host.plugins.enable('demo')).rejects.toMatchObject({ code: 'SOURCE_INVALID' });
  });
});

function prefixed(folder: string, files: object) {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}
