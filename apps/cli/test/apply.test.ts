import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { ECHO_SERVER } from '../../../test/support/echo-server.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';

test('an export gives the same set in another home, without a secret, and refuses code that has changed', async () => {
  const script = join(tempDir({ 'server.mjs': ECHO_SERVER }), 'server.mjs');
  const work = tempDir();
  const folder = tempDir({
    'server.mjs': ECHO_SERVER,
    'plugyard-server.json': { id: 'local', command: 'node', args: ['${PLUGIN_ROOT}/server.mjs'] },
  });
  const { host, home } = await openHost();
  await host.plugins.add(
    { id: 'echo', command: 'node', args: [script], env: { API_KEY: 'the-s3cret-value', MODE: 'a' } },
    { write: [work] },
  );
  await host.plugins.install(folder, { start: false });
  await host.tools.set('echo__echo', 'allow');
  await host.instances.add('echo', 'work');
  await host.settings.set('echo@work', 'MODE', 'b');
  await host.plugins.disable('echo@work');
  const file = join(tempDir(), 'plugins.json');
  await openCli({ PLUGYARD_HOME: home }).run('export', file);
  const text = readFileSync(file, 'utf8');
  expect(text).not.toContain('s3cret');

  const other = openCli();
  const asked = await other.run('apply', file);
  expect(asked).toMatchObject({ code: 1, stdout: expect.stringMatching(/Runs without asking: echo.*MODE = "b"/s) });
  expect(asked.stdout).toContain(work);
  expect(asked.stdout).not.toContain('Nothing beyond');
  const applied = await other.run('apply', file, '--yes');
  expect(applied.stdout).toContain('plugyard secrets set echo API_KEY');
  expect(applied.stdout.match(/plugyard .*/g)).toHaveLength(1);
  await other.run('secrets', 'set', 'echo', 'API_KEY', 'another-value');
  expect(await other.json('export')).toEqual(JSON.parse(text));

  writeFiles(folder, { 'server.mjs': `${ECHO_SERVER}\n// changed` });
  rmSync(work, { recursive: true });
  writeFileSync(file, `\uFEFF// Ours\r\n${text}`);
  const third = openCli();
  expect((await third.json('apply', file, '--yes')).plugins).toMatchObject([
    { id: 'echo', outcome: { status: 'needs-setup', skipped: [`echo: ${work} does not exist.`] } },
    { id: 'local', error: { code: 'CHECKSUM_MISMATCH' } },
  ]);
  expect((await third.json('plugins', 'list')).map(({ id }) => id)).toEqual(['echo', 'echo@work']);
});

test('a key that is given in the environment is saved, and the command says where', async () => {
  const { host, home } = await openHost();
  await host.providers.set('openai', { apiKey: 'the-s3cret-value' });
  const key = await host.secrets.exportKey();
  rmSync(join(home, 'secrets.key'));
  const saved = await openCli({ PLUGYARD_HOME: home, PLUGYARD_SECRETS_KEY: key }).run('secrets', 'key', 'file');
  expect(saved.stdout).toContain('is in a file in the home');
  expect(await openCli({ PLUGYARD_HOME: home }).json('secrets', 'key', 'export')).toEqual({ key });
});

test.for([
  ['{ "mcpServers": {} }', 'not an export'],
  ['{ "plugyard": 2, "plugins": [] }', 'newer Plugyard'],
  ['{ "plugyard": 1,\n "plugins": [ }', 'at line 2'],
  ['{ "plugyard": 1, "plugins": [{ "id": "a" }] }', "/plugins/0 must have required property 'version'"],
  [
    '{ "plugyard": 1, "plugins": [{ "id": "a", "version": "1", "hash": "", "source": { "kind": "folder", "ref": "." }, "instances": [{ "id": "b" }] }] }',
    'b is listed as an instance of a',
  ],
])('%s is refused: %s', async ([text, message]) => {
  const { host } = await openHost();
  await expect(host.inventory.preview(text)).rejects.toThrow(message);
});
