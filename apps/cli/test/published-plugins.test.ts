import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { writeFiles } from '../../../test/support/files.ts';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';

const SIGN_IN = `import { writeFileSync } from 'node:fs';
  import { createServer } from 'node:http';
  export function activate(ctx) {
    ctx.commands.register({ name: 'account', run: (_, { reply }) => new Promise((resolve) => {
      const server = createServer((request, response) => {
        response.setHeader('connection', 'close').end('Signed in.');
        server.close();
        setTimeout(() => writeFileSync(ctx.plugin.dataDir + '/token', request.url), 700);
      }).listen(0, '127.0.0.1', () => {
        const back = encodeURIComponent('http://127.0.0.1:' + server.address().port + '/callback');
        resolve(reply('https://accounts.example.test/?redirect_uri=' + back));
      });
    }) });
  }`;

test.for(['true', 'false'])(
  'with no daemon, a command stays for the callback of the link that it printed (jailModules %s)',
  async (jailModules) => {
    const { cwd, home, run, start } = openCli();
    const manifest = mercuryManifest({ contributes: { commands: [{ name: 'account', description: 'Signs in.' }] } });
    writeFiles(join(cwd, 'plugin'), { 'mercury-plugin.json': manifest, 'index.mjs': SIGN_IN });
    await run('config', 'set', 'jailModules', jailModules);
    expect(await run('plugins', 'install', './plugin', '--yes')).toMatchObject({ code: 0, stderr: '' });

    const command = start(['command', 'account']);
    onTestFinished(() => void command.kill());
    const exited = once(command, 'exit');
    const [[link], [notice]] = await Promise.all([once(command.stdout, 'data'), once(command.stderr, 'data')]);
    expect(String(notice)).toContain('Waiting');
    const callback = new URL(String(link)).searchParams.get('redirect_uri');
    expect(await (await fetch(`${callback}?code=7`)).text()).toBe('Signed in.');
    expect(await exited).toEqual([0, null]);
    expect(readFileSync(join(home, 'data/demo/token'), 'utf8')).toBe('/callback?code=7');
  },
);

test('an install and a changed setting offer the grant that network:localhost calls for', async () => {
  const { cwd, run } = openCli();
  const manifest = mosaelManifest({
    runtime: { kind: 'process', entry: 'index.mjs' },
    permissions: ['network:localhost'],
    instance: { config: [{ key: 'EDITOR_PORT', default: '9876' }] },
  });
  writeFiles(join(cwd, 'plugin'), { 'mosael.plugin.json': manifest, 'index.mjs': '' });
  const installed = await run('plugins', 'install', './plugin', '--yes');
  expect(installed.stdout + installed.stderr).not.toContain('any public host');
  expect(installed.stderr).toContain('plugins grant demo --host localhost:9876');
  expect((await run('plugins', 'set', 'demo', 'EDITOR_PORT', '9000')).stderr).toContain('--host localhost:9000');
});
