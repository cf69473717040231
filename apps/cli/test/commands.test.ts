import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { filesHolding, modulePlugin, SETTINGS, scriptPlugin } from '../../../packages/host/test/sample-plugins.ts';
import { CLI, openCli } from '../../../test/support/cli.ts';
import { type Files, tempDir, writeFiles } from '../../../test/support/files.ts';
import { TEST_ENV } from '../../../test/support/host.ts';
import { lacks } from '../../../test/support/programs.ts';

async function withPlugin(files: Files) {
  const cli = openCli();
  writeFiles(join(cli.cwd, 'plugin'), files);
  const installed = await cli.run('plugins', 'install', './plugin', '--yes');
  expect(installed.code).toBe(0);
  return { ...cli, installed };
}

const KEYED = { settings: SETTINGS[2], permissions: { secrets: ['API_KEY'] } };

test('with --json, each command prints one value and nothing else, and its exit code says how it went', async () => {
  const { cwd, run } = await withPlugin(modulePlugin('1.0.0', KEYED));
  writeFiles(cwd, { 'flow.yaml': 'nodes: { a: { tool: demo__about } }', 'index.json': { plugins: [] } });
  writeFiles(join(cwd, 'plugin'), modulePlugin('1.1.0', KEYED));
  const expected = `
    0 plugins update
    0 plugins rollback demo
    0 plugins list
    0 plugins info demo
    0 plugins logs demo
    0 plugins scan
    0 plugins search
    0 plugins setup demo
    0 plugins set demo unit f
    0 plugins grant demo --host nas.example
    0 plugins disable demo
    0 plugins enable demo
    0 secrets set demo API_KEY k
    0 secrets list
    0 secrets key
    0 providers set openai k
    0 instances add demo work
    0 instances remove demo@work --yes
    0 sources add index.json
    0 sources remove index
    0 config set memoryLimitMb 512
    0 tools
    0 tools off demo__about
    0 call demo__about
    0 command
    0 calls
    0 assets add flow.yaml
    0 assets list
    0 workflow check flow.yaml
    0 workflow run flow.yaml
    0 workflow runs
    1 plugins install ./nowhere
    1 plugins set demo unit kelvin
    1 call demo__nothing
    1 command nothing
    1 workflow check index.json
    1 workflow resume run_0
    1 assets export asset_0 .
    2 call demo__about stray
    2 calls --limit 0
    2 plugins install
    2 plugins
    2 nonsense
    0 plugins uninstall demo --purge --yes`;
  for (const [code, ...args] of expected
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' '))) {
    const result = await run(...args, '--json');
    expect({ args, code: result.code }).toEqual({ args, code: Number(code) });
    const isFailure = JSON.parse(result.stdout).ok === false;
    expect({ args, isFailure }).toEqual({ args, isFailure: code !== '0' });
  }
}, 180_000);

test.each([
  ['plugins install ./plugin', 1, '--yes'],
  ['plugins uninstall demo', 1, '--yes'],
  ['secrets set demo API_KEY', 2, 'stdin'],
  ['plugins open demo', 0, 'plugyard plugins set demo'],
])('without a terminal, "%s" waits for nobody and says what to do', async (command, code, advice) => {
  const { start, json } = await withPlugin(modulePlugin('1.0.0', KEYED));
  const child = start(command.split(' '));
  const [stdout, stderr, exit] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  expect([exit[0], stdout + stderr]).toEqual([code, expect.stringContaining(advice)]);
  expect(await json('plugins', 'list')).toHaveLength(1);
});

test('a secret from stdin is never shown or stored in the clear, and an empty pipe does not delete it', async () => {
  const { home, run, pipe, json } = await withPlugin(modulePlugin('1.0.0', KEYED));
  const saved = await pipe('canary-4711\r\n', 'plugins', 'set', 'demo', 'API_KEY', '-');
  expect(saved.stdout).toContain('secrets.key');
  expect(await pipe('', 'secrets', 'set', 'demo', 'API_KEY', '-')).toMatchObject({ code: 2 });
  expect((await json('call', 'demo__about')).data.key).toBe(Buffer.from('canary-4711').reverse().toString('hex'));
  const outputs = [
    saved,
    await run('call', 'demo__about', 'tell=API_KEY'),
    await run('plugins', 'info', 'demo'),
    await run('plugins', 'logs', 'demo'),
    await run('calls'),
  ];
  expect(JSON.stringify(outputs)).not.toContain('canary');
  expect(filesHolding(home, 'canary')).toEqual([]);
});

describe('key=value', () => {
  const properties = {
    zip: { type: 'string' },
    days: { type: 'integer' },
    exact: { type: 'boolean' },
    sizes: { type: 'array', items: { type: 'number' } },
    filter: { type: 'object' },
    files: { type: 'array', items: { type: 'string', format: 'asset' } },
  };
  const echo = scriptPlugin(
    "return { ok: true, output: { ...input, files: input.files?.map((file) => fs.readFileSync(file, 'utf8')) } };",
    { tool: { input_schema: { type: 'object', properties } } },
  );

  test('is read as the schema says, and @FILE adds a file only where an asset goes', async () => {
    const { cwd, json } = await withPlugin(echo);
    writeFiles(cwd, { 'a b.txt': 'A' });
    const words = [
      'zip=@007=x',
      'days=-3',
      'exact=no',
      'sizes=1',
      'sizes=2.5',
      'filter={"a":1}',
      'any:=[null]',
      'files=@a b.txt',
    ];
    expect((await json('call', 'demo__run', ...words, '--input', '{"days": 1, "more": true}')).data).toEqual({
      zip: '@007=x',
      days: -3,
      exact: false,
      sizes: [1, 2.5],
      filter: { a: 1 },
      any: [null],
      files: ['A'],
      more: true,
    });
    const [asset, ...others] = await json('assets', 'list');
    expect([asset.name, others]).toEqual(['a b.txt', []]);
    await json('assets', 'export', asset.id, 'copy.txt');
    expect(readFileSync(join(cwd, 'copy.txt'), 'utf8')).toBe('A');
  });

  test('that does not fit is refused, by its name', async () => {
    const { run } = await withPlugin(echo);
    for (const [code, ...words] of [
      ['1', 'days=soon'],
      ['1', 'days=9007199254740993'],
      ['2', 'days=1', 'days=2'],
    ]) {
      expect(await run('call', 'demo__run', ...words)).toMatchObject({
        code: Number(code),
        stdout: '',
        stderr: expect.stringContaining('days'),
      });
    }
  });
});

describe('control characters from a plugin', () => {
  const NASTY = 'a\u001b]0;title\u0007\u009b2J\u202eb';
  const RAW = /\u001b]|\u0007|\u009b|\u202e/; // oxlint-disable-line no-control-regex
  const plugin = scriptPlugin(
    `const text = ${JSON.stringify(NASTY)}; console.error(text); return { ok: !input.fail, error: text, output: { [text]: text } };`,
    { name: NASTY, description: NASTY, tool: { description: NASTY } },
  );

  test('stay text in previews, listings, errors, logs and JSON', async () => {
    const { run, installed } = await withPlugin(plugin);
    const outputs = [installed];
    for (const command of [
      'call demo__run fail=1',
      'call demo__run --json',
      'plugins list',
      'plugins info demo',
      'plugins logs demo',
      'tools',
      'calls',
    ])
      outputs.push(await run(...command.split(' ')));
    for (const { stdout, stderr } of outputs) {
      expect(stdout + stderr).toContain('title');
      expect(stdout + stderr).not.toMatch(RAW);
    }
  });

  test.skipIf(process.platform !== 'linux' || lacks('script'))('stay text in a result on a terminal', async () => {
    const { home } = await withPlugin(plugin);
    const { stdout } = spawnSync('script', ['-qec', '"$NODE" "$CLI" call demo__run', join(tempDir(), 'transcript')], {
      env: { ...TEST_ENV, PLUGYARD_HOME: home, NODE: process.execPath, CLI },
      encoding: 'utf8',
    });
    expect(stdout).toContain('\\u009b2J');
    expect(stdout).not.toMatch(RAW);
  });
});

test('Ctrl-C cancels a call, which is logged as such, with one JSON value and exit code 130', async () => {
  const { home, start, json } = await withPlugin(
    scriptPlugin("fs.writeFileSync(data + '/began', ''); await until('never');"),
  );
  const child = start(['call', 'demo__run', '--json']);
  await expect.poll(() => existsSync(join(home, 'data/demo/began'))).toBe(true);
  child.kill('SIGINT');
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  expect([code, JSON.parse(stdout).error.code]).toEqual([130, 'CANCELLED']);
  expect(await json('calls')).toMatchObject([{ error: { code: 'CANCELLED' } }]);
});

test('a home that cannot be used is named, with what to do', async () => {
  const file = join(tempDir({ file: '' }), 'file');
  for (const home of [file, join(file, 'home')]) {
    expect(await openCli({ PLUGYARD_HOME: home }).json('plugins', 'list')).toMatchObject({
      error: {
        code: 'INPUT_INVALID',
        message: expect.stringContaining(file),
        hint: expect.stringContaining('PLUGYARD_HOME'),
      },
    });
  }
});

test('a JSON object in place of key=value is pointed to --input', async () => {
  const { stderr } = await openCli().run('call', 'demo__about', '{"a": 1}');
  expect(stderr).toContain('goes after --input');
});
