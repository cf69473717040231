import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCli, startServing } from '../../../test/support/cli.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { serve } from '../../../test/support/loopback.ts';
import { mercuryManifest } from '../../../test/support/manifests.ts';
import { notes } from '../../host-daemon/test/plugins.ts';

test('while it serves, commands go through it and take effect at once', async () => {
  const cli = openCli();
  await startServing(cli);
  writeFiles(join(cli.cwd, 'my-notes'), notes());
  expect(await cli.json('plugins', 'install', './my-notes', '--yes')).toMatchObject({ id: 'notes' });
  // Only a host that stays up has the plugin running between commands.
  expect(await cli.json('plugins', 'list')).toMatchObject([{ status: 'running' }]);
  await cli.run('plugins', 'set', 'notes', 'title', 'Mine');
  expect(await cli.json('call', 'notes__read')).toMatchObject({ data: { title: 'Mine' } });
  expect((await cli.run('command', 'notes', 'hello')).stdout).toBe('hello\n');
});

test('the owner answers an approval from the command line', async () => {
  const cli = openCli();
  const { api } = await startServing(cli);
  await cli.run('plugins', 'install', tempDir(notes()), '--yes');
  const token = (await cli.run('tokens', 'create', 'editor')).stdout.trim();
  const calling = fetch(`${api}/tools/call`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ name: 'notes__write', input: { text: 'a' } }),
  });
  await expect.poll(async () => (await cli.run('approvals', 'list')).stdout).toContain('"text": "a"');
  await cli.run('approvals', 'yes', (await cli.json('approvals', 'list'))[0].id);
  expect(await (await calling).json()).toMatchObject({ ok: true });
});

test('SIGTERM lets a call in flight finish', async () => {
  const cli = openCli();
  const { child, url } = await startServing(cli);
  await cli.run('plugins', 'install', tempDir(notes()), '--yes');
  const calling = cli.json('call', 'notes__wait');
  await expect.poll(() => existsSync(join(cli.home, 'data/notes/waiting'))).toBe(true);
  const exited = once(child, 'exit');
  child.kill('SIGTERM');
  await expect
    .poll(() =>
      fetch(`${url}/health`).then(
        ({ ok }) => ok,
        () => false,
      ),
    )
    .toBe(false);
  writeFileSync(join(cli.home, 'data/notes/go'), '');
  expect(await calling).toMatchObject({ ok: true });
  expect(await exited).toEqual([0, null]);
  expect(existsSync(join(cli.home, 'daemon.json'))).toBe(false);
});

test('one daemon serves a home, and a killed one is in nobody’s way', async () => {
  const cli = openCli();
  const { child } = await startServing(cli);
  expect(await cli.json('serve', '--port', '0')).toMatchObject({ error: { code: 'ALREADY_EXISTS' } });
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(await cli.json('plugins', 'list')).toEqual([]);
  expect((await fetch(`${(await startServing(cli)).url}/health`)).status).toBe(200);
});

test('stop ends the daemon, and says so when there is none', async () => {
  const cli = openCli();
  const { child } = await startServing(cli);
  expect(await cli.json('stop')).toEqual({ stopped: true });
  expect(child.exitCode).toBe(0);
  expect(await cli.json('stop')).toEqual({ stopped: false });
});

test('a port that is taken is named, with the way out', async () => {
  const { port } = await serve(() => {});
  const { code, stderr } = await openCli().run('serve', '--port', String(port));
  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`port ${port}: another program.*--port`, 's'));
});

test('broken plugins do not keep it or the others from starting', async () => {
  const cli = openCli();
  const broken = (id: string, failure: string) => ({
    'mercury-plugin.json': mercuryManifest({ id }),
    'index.mjs': `
      import { existsSync, writeFileSync } from 'node:fs';
      export function activate({ plugin }) {
        if (existsSync(plugin.dataDir + '/ran')) { ${failure} }
        writeFileSync(plugin.dataDir + '/ran', '');
      }`,
  });
  for (const files of [broken('exits', 'process.exit(1)'), broken('hangs', 'return new Promise(() => {})'), notes()]) {
    await cli.run('plugins', 'install', tempDir(files), '--yes');
  }
  await startServing(cli);
  await expect.poll(async () => (await cli.json('plugins', 'info', 'notes')).status).toBe('running');
});

test('in safe mode no plugin runs, and one can still be turned off', async () => {
  const cli = openCli({ PLUGYARD_TOKEN: 'from-the-environment' });
  await cli.run('plugins', 'install', tempDir(notes()), '--yes');
  const { api } = await startServing(cli, '--safe-mode');
  expect(await cli.json('call', 'notes__read')).toMatchObject({
    error: { message: expect.stringContaining('safe mode') },
  });
  expect(await cli.json('plugins', 'logs', 'notes')).toHaveLength(1);
  expect(await cli.json('plugins', 'disable', 'notes')).toMatchObject({ status: 'disabled' });

  const tools = await fetch(`${api}/tools/list`, {
    method: 'POST',
    headers: { authorization: 'Bearer from-the-environment' },
  });
  expect(await tools.json()).toEqual([]);
  expect(readFileSync(join(cli.home, 'daemon.json'), 'utf8')).not.toContain('from-the-environment');
});
