// Installs what is committed as users do, and uses it: the CLI from a tarball and from git, and the libraries from
// their tarballs. Everything happens in a temporary folder.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { publint } from 'publint';

const STEP_TIMEOUT_MS = 15 * 60_000;
const SERVE_TIMEOUT_MS = 60_000;

const temp = mkdtempSync(join(tmpdir(), 'plugyard-install-'));
const clone = join(temp, 'clone');
// Without the keys and the home of whoever runs this.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(PLUGYARD|OPENAI|XAI)_/.test(name)));

try {
  await run(temp, 'git', ['clone', '--quiet', fileURLToPath(new URL('..', import.meta.url)), clone]);
  const commit = await run(clone, 'git', ['rev-parse', 'HEAD']);
  await checkCli('a tarball', await packCli());
  await checkCli('git', `git+${pathToFileURL(clone).href}#${commit}`);
  await checkLibraries();
} finally {
  rmSync(temp, { recursive: true, force: true });
}

async function packCli() {
  const [{ filename, files, size }] = JSON.parse(await run(clone, 'npm', ['pack', '--json']));
  const paths = files.map(({ path }) => path);
  for (const notices of ['THIRD-PARTY.txt', 'page/LICENSES.md']) assert(paths.includes(`apps/cli/dist/${notices}`));
  const needed = /^(package\.json|LICENSE|README\.md|apps\/cli\/dist\/(?!.*(node_modules|\.map$|\.turbo)).*)$/;
  assert.deepEqual(
    paths.filter((path) => !needed.test(path)),
    [],
  );
  const tarball = new Uint8Array(readFileSync(join(clone, filename))).buffer;
  assert.deepEqual((await publint({ pack: { tarball }, level: 'warning' })).messages, []);
  console.log(`ok  a fresh clone builds and packs: ${paths.length} files, ${(size / 1e6).toFixed(1)} MB`);
  return join(clone, filename);
}

async function checkCli(way, spec) {
  const dir = mkdtempSync(join(temp, 'cli-'));
  await run(dir, 'npm', ['install', '--global', '--prefix', dir, '--allow-git=all', spec]);
  const bin = join(dir, 'bin/plugyard');
  const variables = { PLUGYARD_HOME: join(dir, 'home') };
  const plugyard = async (...args) => JSON.parse(await run(dir, bin, [...args, '--json'], { variables }));

  assert.equal(await run(dir, bin, ['--version']), readJson(clone, 'package.json').version);
  for (const [id, ...flags] of [['a-module'], ['a-server', '--out-of-process'], ['a-script', '--script']]) {
    await plugyard('plugins', 'init', id, ...flags);
    // npm leaves out any file of this name, so the template must carry it under another.
    assert(readdirSync(join(dir, id)).includes('.gitignore'));
    assert.equal((await plugyard('plugins', 'validate', id)).ok, true);
    await plugyard('plugins', 'install', `./${id}`, '--yes');
    const [{ name, inputSchema }] = await plugyard('tools', id);
    assert.match((await plugyard('call', name, `${Object.keys(inputSchema.properties)[0]}=Ada`)).text, /Ada/i);
  }
  await plugyard('plugins', 'install', 'charts', '--yes');
  assert.equal((await plugyard('call', 'charts__plot', 'values=[3,1,4]')).images[0].mimeType, 'image/png');
  // Its server is made by the build, and git ignores it.
  assert((await plugyard('plugins', 'install', 'webphone', '--yes', '--no-setup')).plugin);
  await checkPage(bin, variables);
  console.log(`ok  the CLI from ${way}: init, validate, install, call, the built-in examples and the page`);
}

async function checkPage(bin, variables) {
  const signal = AbortSignal.timeout(SERVE_TIMEOUT_MS);
  const daemon = spawn(bin, ['serve', '--port', '0', '--json', '--log-level', 'warn'], {
    env: { ...env, ...variables },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(daemon, 'exit');
  try {
    const { url } = JSON.parse(await once(daemon.stdout, 'data', { signal }));
    const html = await (await fetch(url, { signal })).text();
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(html) ?? assert.fail(`This is not the page: ${html}`);
    const response = await fetch(new URL(script, url), { signal });
    assert.match(response.headers.get('content-type'), /javascript/);
    assert.notEqual(await response.text(), '');
  } finally {
    daemon.kill();
    await exited;
  }
}

async function checkLibraries() {
  const [packed, project] = [join(temp, 'packed'), join(temp, 'project')];
  await run(clone, 'npm', ['run', 'pnpm', '--', '--filter', './packages/*', 'pack', '--pack-destination', packed]);
  const { devDependencies } = readJson(clone, 'package.json');
  const { dependencies } = readJson(clone, 'examples/embed/package.json');
  const others = Object.entries({
    ...dependencies,
    typescript: devDependencies.typescript,
    '@types/node': devDependencies['@types/node'],
  })
    .filter(([name]) => !name.startsWith('@plugyard/'))
    .map(([name, version]) => `${name}@${version}`);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  await run(project, 'npm', [
    'install',
    '--no-audit',
    ...readdirSync(packed).map((file) => join(packed, file)),
    ...others,
  ]);

  cpSync(join(clone, 'examples/embed/src'), join(project, 'src'), { recursive: true });
  cpSync(join(clone, 'tsconfig.base.json'), join(project, 'tsconfig.json'));
  const libraries = readdirSync(join(clone, 'packages'));
  const imports = libraries.map((name, index) => `export * as library${index} from '@plugyard/${name}';\n`);
  writeFileSync(join(project, 'src/all.ts'), imports.join(''));
  await run(project, 'node_modules/.bin/tsc', []);
  await run(project, process.execPath, ['dist/all.js']);

  const model = await serveModel();
  try {
    const variables = { OPENAI_BASE_URL: `http://127.0.0.1:${model.address().port}`, MODEL: 'scripted' };
    const args = ['dist/main.js', 'home', join(clone, 'examples/todo'), 'Note the milk.'];
    assert.match(
      await run(project, process.execPath, args, { variables, stdin: 'y\n' }),
      /^The tool said: .*Buy milk/s,
    );
  } finally {
    model.close();
  }
  console.log(`ok  ${libraries.length} libraries load in an empty project, where examples/embed type-checks and runs`);
}

/** A model that calls one tool, and then repeats its result. */
async function serveModel() {
  const call = { id: 'call-1', type: 'function', function: { name: 'todo__add', arguments: '{"title":"Buy milk"}' } };
  async function answer(request, response) {
    const last = (await json(request)).messages.at(-1);
    const reply = last.role === 'tool' ? { content: `The tool said: ${last.content}` } : { tool_calls: [call] };
    const choice = { message: { role: 'assistant', ...reply }, finish_reason: reply.content ? 'stop' : 'tool_calls' };
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ choices: [choice] }));
  }
  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/** Gives what it printed. If it fails, so does this script, with all of its output. */
async function run(cwd, command, args, { variables, stdin = '' } = {}) {
  const options = { cwd, env: { ...env, ...variables }, timeout: STEP_TIMEOUT_MS, maxBuffer: Infinity };
  const running = promisify(execFile)(command, args, options);
  running.child.stdin.on('error', () => {}).end(stdin);
  const { stdout } = await running.catch((error) => assert.fail(`${error.message}\n${error.stdout}`));
  return stdout.trim();
}

function readJson(dir, file) {
  return JSON.parse(readFileSync(join(dir, file), 'utf8'));
}
