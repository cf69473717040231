import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, openCli } from '../../../test/support/cli.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { TEST_ENV } from '../../../test/support/host.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';
import { lacks } from '../../../test/support/programs.ts';

const SHELLS = {
  bash: { start: 'bash --norc --noprofile', load: 'eval "$(plugyard completion bash)"' },
  zsh: { start: 'zsh -f', load: 'autoload compinit; compinit -D -u; eval "$(plugyard completion zsh)"' },
  fish: { start: 'fish --no-config', load: 'set fish_autosuggestion_enabled 0; plugyard completion fish | source' },
};

async function cliWithPlugin() {
  const cli = openCli();
  const properties = { city: {}, days: {}, 'x;rm': {} };
  const declare = [
    { name: 'forecast', description: 'Two\nlines \u001b[2J', input_schema: { type: 'object', properties } },
  ];
  const instance = { config: [{ key: 'unit', required: false }] };
  const manifest = mosaelManifest({ id: 'weather', runtime: { entry: 'main.mjs' }, tools: { declare }, instance });
  writeFiles(cli.cwd, { 'some-folder/mosael.plugin.json': manifest, 'some-folder/main.mjs': '' });
  expect(await cli.run('plugins', 'install', './some-folder', '--yes')).toMatchObject({ code: 0 });
  return cli;
}

async function values(cli: ReturnType<typeof openCli>, line: string) {
  const { stdout } = await cli.run('__complete', '--', ...line.split(' '));
  return stdout.match(/^[^\t\n]+/gm) ?? [];
}

test('commands, options and choices are completed, and no home is made for that', async () => {
  const cli = openCli();
  expect(await values(cli, 'plugin inf')).toEqual(['info']);
  expect(await values(cli, '--json doc')).toEqual(['doctor']);
  expect(await values(cli, 'plugins install x --unc')).toEqual(['--unconfined']);
  expect(await values(cli, 'doctor --j')).toEqual(['--json']);
  expect(await values(cli, 'completion ')).toEqual(['bash', 'zsh', 'fish']);
  expect(await values(cli, '__')).toEqual([]);
  expect(await values(cli, 'plugins info ')).toEqual([]);
  expect(existsSync(cli.home)).toBe(false);
});

test("a plugin's names are completed where they fit, and only as plain words", async () => {
  const cli = await cliWithPlugin();
  expect(await values(cli, 'plugins set weather ')).toEqual(['unit']);
  expect(await values(cli, 'tools w')).toEqual(['weather', 'weather__forecast']);
  expect(await values(cli, 'plugins init w')).toEqual([]);
  expect(await values(cli, 'plugins grant --host ')).toEqual([]);
  expect(await values(cli, 'plugins grant --host example.com ')).toEqual(['weather']);
  expect(await values(cli, 'call weather__forecast city=Oslo ')).toEqual(['days=']);
  expect((await cli.run('__complete', '--', 'call', '')).stdout).toBe('weather__forecast\tTwo lines \\u001b[2J\n');
});

for (const [shell, { start, load }] of Object.entries(SHELLS)) {
  test.skipIf(lacks(shell) || lacks('tmux'))(`Tab completes ids, tools, keys and files in ${shell}`, async () => {
    const cli = await cliWithPlugin();
    await cli.run('instances', 'add', 'weather', 'work');
    const bin = tempDir({ plugyard: `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n` });
    chmodSync(join(bin, 'plugyard'), 0o755);
    const env = { ...TEST_ENV, HOME: bin, PATH: bin + delimiter + TEST_ENV.PATH, PLUGYARD_HOME: cli.home };
    const tmux = (...args: string[]) =>
      spawnSync('tmux', ['-S', join(bin, 'tmux'), ...args], { cwd: cli.cwd, env, encoding: 'utf8' }).stdout;
    const screen = () => tmux('capture-pane', '-p');
    tmux('new-session', '-d', '-x', '200', start);
    onTestFinished(() => void tmux('kill-server'));
    tmux('send-keys', `${load}; printf 'is %s\\n' loaded`, 'Enter');
    await expect.poll(screen).toContain('is loaded');

    for (const [typed, completed] of [
      ['plugyard plugins inf', 'plugyard plugins info !'],
      ['plugyard plugins info weather@w', 'plugyard plugins info weather@work !'],
      ['plugyard call weather__f', 'plugyard call weather__forecast !'],
      ['plugyard call weather__forecast ci', 'plugyard call weather__forecast city=!'],
      ['plugyard plugins install some-folder/mai', 'plugyard plugins install some-folder/main.mjs !'],
    ] as const) {
      tmux('send-keys', 'C-u', typed, 'Tab', '!');
      await expect.poll(screen).toContain(completed);
    }
  });
}
