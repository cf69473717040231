import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { serve } from '../../../test/support/loopback.ts';

const REPOSITORY = fileURLToPath(new URL('../../..', import.meta.url));

const notPassed = ({ checks }: { checks: { status: string }[] }) => checks.filter(({ status }) => status !== 'passed');

describe('what init makes passes validate, test, install and call', () => {
  async function tryOut(cli: ReturnType<typeof openCli>, id: string, call: string[]) {
    expect(notPassed(await cli.json('plugins', 'validate', id))).toEqual([]);
    expect(await cli.json('test', id)).toMatchObject({ ok: true });
    expect(readFileSync(join(cli.cwd, id, 'README.md'), 'utf8')).not.toMatch(/(__|\*\*)(ID|NAME)/);
    expect(existsSync(cli.home)).toBe(false);
    expect(await cli.run('plugins', 'install', `./${id}`, '--yes')).toMatchObject({ code: 0 });
    return (await cli.json('call', ...call)).text;
  }

  test.each([
    ['my-plugin', []],
    ['my-server', ['--out-of-process']],
    ['dev.yourname.my-plugin', ['--script']],
  ])('%s %j', async (id, flags) => {
    const cli = openCli();
    expect((await cli.run('plugins', 'init', id, ...flags)).stdout).toContain(`plugyard call ${id}__greet name=Ada`);
    expect(await tryOut(cli, id, [`${id}__greet`, 'name=Åda'])).toContain('Hello, Åda!');
  });

  test('an MCP command', async () => {
    const cli = openCli();
    await cli.run('plugins', 'init', 'source', '--out-of-process');
    await cli.run('plugins', 'init', 'wrap', '--mcp', `node 'my server.mjs'`);
    const server = readFileSync(join(cli.cwd, 'source/server.mjs'), 'utf8');
    writeFiles(cli.cwd, {
      'wrap/my server.mjs': server.replace('({ name, inputSchema }))', `({ name, inputSchema, description: 'Hi.' }))`),
    });
    expect(await tryOut(cli, 'wrap', ['wrap__greet', 'name=Ada'])).toContain('Ada!');
  });

  test('an MCP address', async () => {
    const results: Record<string, object> = {
      initialize: {
        protocolVersion: '2025-06-18',
        capabilities: { tools: {} },
        serverInfo: { name: 's', version: '1' },
      },
      'tools/list': { tools: [{ name: 'hi', description: 'Hi.', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: 'From afar.' }] },
    };
    const { url } = await serve((request, response) => {
      void text(request).then((body) => {
        const { id, method } = JSON.parse(body || '{}');
        if (id === undefined) return response.writeHead(body ? 202 : 405).end();
        const outcome = results[method] ? { result: results[method] } : { error: { code: -32601, message: 'No.' } };
        return response
          .setHeader('content-type', 'application/json')
          .end(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
      });
    });
    const cli = openCli();
    await cli.run('plugins', 'init', 'far', '--mcp', `${url}/mcp`);
    expect(await tryOut(cli, 'far', ['far__hi'])).toBe('From afar.');
  });

  test('a copy of an example, under its new id', async () => {
    const cli = openCli();
    await cli.run('plugins', 'init', 'chores', '--template', 'todo');
    expect(readFileSync(join(cli.cwd, 'chores/README.md'), 'utf8')).not.toContain('todo__');
    expect(await tryOut(cli, 'chores', ['chores__add', 'title=Sweep'])).toContain('Sweep');
  });

  test.each([
    ['help', 'help_hello'],
    ['greet', 'greet_hello'],
    ['a-very-long-id-of-32-characters1', 'a_very_long_id_of_32_character'],
  ])('the id %s gets the command /%s', async (id, command) => {
    const cli = openCli();
    await cli.run('plugins', 'init', id);
    await cli.run('plugins', 'install', `./${id}`, '--yes');
    expect((await cli.run('command', command, 'Ada')).stdout).toBe('Hello, Ada!\n');
  });
});

test.each([
  [['My Plugin'], /lower-case letters.*Try my-plugin/s],
  [['../up', '--script'], /cannot be the id/],
  [['say"hi', '--mcp', 'server'], /cannot be the id/],
  [['mcp'], /belongs to the host/],
  [['demo', '--script', '--out-of-process'], /cannot be used with/],
  [['demo', '--template', 'nope'], /The examples are .*todo/],
  [['demo', '--mcp', 'server | tee log'], /No shell/],
  [['demo', '--mcp', 'https://me:hunter2@example.com'], /holds a password/],
])('init %j is explained, and writes nothing', async (args, message) => {
  const cli = openCli();
  expect(await cli.run('plugins', 'init', ...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(cli.cwd)).toEqual([]);
});

test('init never overwrites', async () => {
  const cli = openCli();
  writeFiles(cli.cwd, { 'demo/index.mjs': 'mine' });
  expect(await cli.json('plugins', 'init', 'demo')).toMatchObject({ error: { code: 'ALREADY_EXISTS' } });
  expect(readdirSync(join(cli.cwd, 'demo'))).toEqual(['index.mjs']);
});

test('a bundled CommonJS dependency fails without the banner, and passes with the line in the README', async () => {
  const cli = openCli();
  const cwd = join(cli.cwd, 'demo');
  await cli.run('plugins', 'init', 'demo');
  writeFiles(cwd, {
    'src/index.ts': `import 'old';\n${readFileSync(join(cwd, 'index.mjs'), 'utf8')}`,
    'node_modules/old/index.js': `module.exports = require('os').EOL;`,
  });
  const [line = ''] = /esbuild .*/.exec(readFileSync(join(cwd, 'README.md'), 'utf8')) ?? [];
  const env = { PATH: join(REPOSITORY, 'node_modules/.bin') + delimiter + process.env.PATH };
  const build = (command: string) => execFileSync('sh', ['-c', command], { cwd, env, stdio: 'ignore' });

  build(line.replace(/ --banner.*/, ''));
  expect(await cli.run('plugins', 'validate', 'demo')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/✗ start\n.*Dynamic require of "os".*\n.*createRequire/),
  });
  build(line);
  expect(notPassed(await cli.json('plugins', 'validate', 'demo'))).toEqual([]);
});

test('pack names what it left out, gives the same bytes twice, and refuses a setting that was dropped', async () => {
  const cli = openCli();
  const dir = join(cli.cwd, 'demo');
  await cli.run('plugins', 'init', 'demo');
  writeFiles(dir, { '.env': 'KEY=1', '.env.local': 'KEY=2', '.git/HEAD': '' });
  const { sha256 } = await cli.json('plugins', 'pack', 'demo');
  const { stdout } = await cli.run('plugins', 'pack', 'demo');
  expect(stdout).toContain(`SHA-256 ${sha256}`);
  expect(stdout).toMatch(/Left out\n +\.env .*\n +\.env\.local .*\n +\.git .*\n +demo-0\.1\.0\.tgz .*\n\nEntry/);

  const manifest = JSON.parse(readFileSync(join(dir, 'mercury-plugin.json'), 'utf8'));
  writeFiles(dir, { 'mercury-plugin.json': { ...manifest, version: '0.2.0', settings: { version: 1, fields: {} } } });
  expect(await cli.run('plugins', 'pack', 'demo')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/settings since demo-0\.1\.0\.tgz.*greeting.*Nothing was packed/s),
  });
  expect(existsSync(join(dir, 'demo-0.2.0.tgz'))).toBe(false);
});

test('Ctrl-C during validate removes the temporary home', async () => {
  const temp = tempDir();
  const cli = openCli({ TMPDIR: temp });
  await cli.run('plugins', 'init', 'demo');
  writeFiles(cli.cwd, { 'demo/index.mjs': 'export const activate = () => new Promise(() => {});' });
  const child = cli.start(['plugins', 'validate', 'demo']);
  await expect.poll(() => readdirSync(temp).some((name) => existsSync(join(temp, name, 'home/data/demo')))).toBe(true);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([130, null]);
  expect(readdirSync(temp)).toEqual([]);
});
