import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';
import { openProbe, probeFiles } from './probe-plugins.ts';
import { ABOUT, dataOf, modulePlugin, SETTINGS } from './sample-plugins.ts';

async function installed(files: Parameters<typeof writeFiles>[1]) {
  const opened = await openHost();
  const dir = tempDir(files);
  await opened.host.plugins.install(dir);
  return {
    ...opened,
    dir,
    about: async () => dataOf(await opened.call('demo__about')),
    updateTo: (next: typeof files) => {
      writeFiles(dir, next);
      return opened.host.plugins.update('demo');
    },
  };
}

describe('the difference that an update shows', () => {
  const write = { name: 'write', description: 'Writes.' };
  const before = { permissions: { network: ['a.example.com'] }, contributes: { tools: [ABOUT, write] } };

  test.each([
    ['a new host', { permissions: { network: ['a.example.com', 'b.example.com'] } }, 'permission added', true],
    ['a new secret', { permissions: { ...before.permissions, secrets: ['API_KEY'] } }, 'permission added', true],
    ['a tool made read-only', { contributes: { tools: [ABOUT, { ...write, readOnly: true }] } }, 'tool changed', true],
    ['a dropped host', { permissions: {} }, 'permission removed', false],
    ['a tool that now asks', { contributes: { tools: [{ ...ABOUT, readOnly: false }, write] } }, 'tool changed', false],
    ['a new setting', { settings: { version: 1, fields: { city: { type: 'string' } } } }, 'setting added', false],
  ])('has %s', async (_, fields, change, widens) => {
    const { host, dir } = await installed(modulePlugin('1.0.0', before));
    writeFiles(dir, modulePlugin('1.1.0', { ...before, ...fields }));
    const { replaces } = (await host.plugins.previewUpdate('demo'))!;
    expect([replaces?.changes.map(({ area, kind }) => `${area} ${kind}`), replaces?.widens]).toEqual([
      [change],
      widens,
    ]);
  });

  test('stops an update that widens until its preview is accepted', async () => {
    const { host, about, updateTo } = await installed(modulePlugin());
    const wider = modulePlugin('1.1.0', { permissions: { network: ['a.example.com'] } });
    await expect(updateTo(wider)).rejects.toMatchObject({ code: 'CONSENT_REQUIRED' });
    expect((await about()).version).toBe('1.0.0');
    await host.plugins.install((await host.plugins.previewUpdate('demo'))!);
    expect(await about()).toMatchObject({ version: '1.1.0', calls: 2 });
  });
});

test.each([
  ['starts', '', '1.1.0'],
  ['does not start', 'throw new Error("no good");', '1.0.0'],
])('a call in flight finishes on the old version when the new one %s', async (_, onActivate, serving) => {
  const { home, call, about, updateTo } = await installed(modulePlugin());
  const inFlight = call('demo__about', { hold: true });
  await expect.poll(() => existsSync(join(home, 'data/demo/calls'))).toBe(true);
  const outcome = await updateTo(modulePlugin('1.1.0', {}, onActivate)).then(() => '', String);
  expect(outcome).toMatch(onActivate ? /1\.1\.0 of demo does not start, so 1\.0\.0 stays.*no good/s : /^$/);
  expect((await about()).version).toBe(serving);
  writeFiles(home, { 'data/demo/go': '' });
  expect(dataOf(await inFlight).version).toBe('1.0.0');
  expect(readdirSync(join(home, 'packages'))).toHaveLength(onActivate ? 1 : 2);
});

test('an update does not bring back a plugin that was uninstalled meanwhile', async () => {
  const { host, dir } = await installed(modulePlugin());
  writeFiles(dir, modulePlugin('1.1.0'));
  const preview = await host.plugins.previewUpdate('demo');
  await host.plugins.uninstall('demo');
  await expect(host.plugins.install(preview!)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect(await host.plugins.list()).toEqual([]);
});

test.each(['this host', 'another host'])('an uninstall by tool prefix, in %s, outlasts an update', async (where) => {
  const { host, home, install } = await openHost();
  const id = 'dev.acme.demo';
  const server = (version: string, onStart = '') => ({
    'mosael.plugin.json': mosaelManifest({
      id,
      version,
      permissions: [],
      runtime: { kind: 'mcp', command: 'node', args: ['server.mjs'] },
    }),
    'server.mjs': `
      import { existsSync, writeFileSync } from 'node:fs';
      import { createInterface } from 'node:readline';
      ${onStart}
      for await (const line of createInterface({ input: process.stdin })) {
        const { id, params } = JSON.parse(line);
        const result = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'demo', version: '1' }, tools: [] };
        if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
      }`,
  });
  await install(server('1.0.0'));
  const gate = tempDir();
  await host.plugins.grant(id, { write: [gate] });
  const waitAtGate = `writeFileSync('${gate}/started', '');
    while (!existsSync('${gate}/go')) await new Promise((resume) => setTimeout(resume, 10));`;
  const update = install(server('2.0.0', waitAtGate)).catch((error) => error.code);
  await expect.poll(() => existsSync(join(gate, 'started'))).toBe(true);
  const remover = where === 'this host' ? host : (await openHost({ home })).host;
  const removal = remover.plugins.uninstall('dev_acme_demo');
  if (remover !== host) await removal;
  writeFiles(gate, { go: '' });
  await Promise.all([update, removal]);
  expect(await host.plugins.list()).toEqual([]);
});

test("a second instance's tool prefix does not uninstall the whole plugin", async () => {
  const { host } = await installed(modulePlugin());
  await host.instances.add('demo', 'work');
  const [tool] = await host.tools.list({ role: 'owner', instances: ['demo@work'] });
  await expect(host.plugins.uninstall(tool!.name.replace('__about', ''), { purge: true })).rejects.toThrow(
    'demo@work is one instance of demo',
  );
});

describe('an MCP address that a setting fills in', () => {
  const remote = (version: string, server: string) => ({
    'mosael.plugin.json': mosaelManifest({
      version,
      permissions: [],
      runtime: { kind: 'mcp', transport: 'http', url: 'http://${SERVER}/${KEY}/mcp' },
      instance: { config: [{ key: 'SERVER', default: server }], credentials: [{ key: 'KEY', required: true }] },
    }),
  });

  test('is shown as resolved, and a new default needs consent', async () => {
    const { host, updateTo } = await installed(remote('1.0.0', '127.0.0.1:1'));
    expect((await host.plugins.info('demo')).runs).toContain('http://127.0.0.1:1/${KEY}/mcp');
    await expect(updateTo(remote('1.1.0', '127.0.0.1:2'))).rejects.toMatchObject({ code: 'CONSENT_REQUIRED' });
    expect((await host.plugins.previewUpdate('demo'))?.replaces?.changes).toContainEqual(
      expect.objectContaining({ text: 'Send its calls to http://127.0.0.1:2/${KEY}/mcp', widens: true }),
    );
  });

  test('is compared for each instance, with the value that the owner set', async () => {
    const { host, updateTo } = await installed(remote('1.0.0', '127.0.0.1:1'));
    await host.settings.set('demo', 'SERVER', '127.0.0.1:3');
    expect(await updateTo(remote('1.1.0', '127.0.0.1:2'))).toMatchObject({ version: '1.1.0' });
    await host.instances.add('demo', 'work');
    await expect(updateTo(remote('1.2.0', '127.0.0.1:3'))).rejects.toMatchObject({ code: 'CONSENT_REQUIRED' });
  });
});

test('only the current and the previous version are kept', async () => {
  const { host, home, updateTo } = await installed(modulePlugin());
  await expect(host.plugins.rollback('demo')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  for (const version of ['1.1.0', '1.2.0', '1.3.0']) await updateTo(modulePlugin(version));
  await host.close();
  expect(readdirSync(join(home, 'packages')).map((name) => name.slice(5, 10))).toEqual(['1.2.0', '1.3.0']);
});

describe('a channel', () => {
  /** Notes each start and end in its data folder. */
  const channel = (version: string, isBroken = false) => ({
    'mercury-plugin.json': mercuryManifest({
      version,
      server: { command: 'node', args: ['server.mjs'] },
      contributes: { channel: { type: 'whatsapp' } },
      settings: { version: 1, fields: { owner: { type: 'string', format: 'phone' } } },
    }),
    'server.mjs': `
      import { appendFileSync } from 'node:fs';
      import { createInterface } from 'node:readline';
      const note = (text) => appendFileSync(process.env.MERCURY_PLUGIN_DATA_DIR + '/life', text + ' ');
      note('+${version}');
      process.on('exit', () => note('-${version}')).on('SIGTERM', () => process.exit());
      if (${isBroken}) process.exit(1);
      for await (const line of createInterface({ input: process.stdin })) {
        const { id, method, params } = JSON.parse(line);
        const hello = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'demo', version: '1' } };
        if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: method === 'initialize' ? hello : { tools: [] } }));
      }`,
  });
  const lifeIn = (home: string) => readFileSync(join(home, 'data/demo/life'), 'utf8').trim();

  test('stops before its successor starts, and comes back if that fails', async () => {
    const { host, home, updateTo } = await installed(channel('1.0.0'));
    await host.start();
    await expect(updateTo(channel('1.1.0', true))).rejects.toThrow('does not start');
    await updateTo(channel('1.2.0'));
    expect(lifeIn(home)).toBe('+1.0.0 -1.0.0 +1.1.0 -1.1.0 +1.0.0 -1.0.0 +1.2.0');
  });

  test('never runs twice when two installs and a rollback come at once', async () => {
    const { host, home, updateTo } = await installed(channel('1.0.0'));
    await host.start();
    await updateTo(channel('1.1.0'));
    const previews = [
      await host.plugins.preview(tempDir(channel('1.2.0'))),
      await host.plugins.preview(tempDir(channel('1.3.0'))),
    ];
    await Promise.all([...previews.map((preview) => host.plugins.install(preview)), host.plugins.rollback('demo')]);
    expect(lifeIn(home)).toMatch(/^(\+(\S+) -\2 ){4}\+\S+$/);
  });
});

describe('settings across versions', () => {
  const at = (version: 1 | 2 | 3) => modulePlugin(`${version}.0.0`, { settings: SETTINGS[version] });

  async function setUpAtFirst() {
    const opened = await installed(at(1));
    await opened.host.settings.set('demo', 'units', 'celsius');
    await opened.host.settings.set('demo', 'city', 'Oslo');
    const settings = async () => (await opened.about()).settings;
    return { ...opened, settings, rollBack: () => opened.host.plugins.rollback('demo').then(settings) };
  }

  test('an update runs every step that it skips over, and a rollback restores what was there', async () => {
    const { updateTo, settings, rollBack } = await setUpAtFirst();
    await updateTo(at(3));
    expect(await settings()).toEqual({ scale: 'c' });
    expect(await rollBack()).toEqual({ units: 'celsius', city: 'Oslo' });
  });

  test('a second rollback brings back what was set under the newer version', async () => {
    const { host, updateTo, rollBack } = await setUpAtFirst();
    await updateTo(at(2));
    await host.settings.set('demo', 'unit', 'f');
    await host.settings.set('demo', 'city', '');
    expect(await rollBack()).toEqual({ units: 'celsius', city: 'Oslo' });
    expect(await rollBack()).toEqual({ unit: 'f' });
  });

  test('what is changed after a rollback carries over, beside what the newer version had', async () => {
    const { host, updateTo, settings, rollBack } = await setUpAtFirst();
    await updateTo(at(2));
    await host.settings.set('demo', 'unit', 'f');
    await rollBack();
    await host.settings.set('demo', 'city', 'Bergen');
    await host.plugins.update('demo');
    expect(await settings()).toEqual({ unit: 'f', city: 'Bergen' });
  });

  test('a rollback within one settings version changes no setting', async () => {
    const { host, updateTo, rollBack } = await setUpAtFirst();
    await updateTo(modulePlugin('1.1.0', { settings: SETTINGS[1] }));
    await host.settings.set('demo', 'city', 'Bergen');
    expect(await rollBack()).toEqual({ units: 'celsius', city: 'Bergen' });
  });

  test('a setting that is renamed with no migration needs setup, and its old value is kept', async () => {
    const { updateTo, rollBack } = await setUpAtFirst();
    const settings = { version: 2, fields: { unit: { type: 'string', required: true, setup: true } } };
    expect(await updateTo(modulePlugin('2.0.0', { settings }))).toMatchObject({ status: 'needs-setup' });
    expect(await rollBack()).toEqual({ units: 'celsius', city: 'Oslo' });
  });
});

test('the old version stays when the new one is a script that imports a missing module', async () => {
  const { install, look } = await openProbe('script');
  const next = await probeFiles('script', { prelude: "import 'left-pad';", manifest: { version: '2.0.0' } });
  await expect(install(next)).rejects.toThrow(/2\.0\.0 of demo does not start[^]*left-pad/);
  expect(await look('echo')).toMatchObject({ ok: true });
});
