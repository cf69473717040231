import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUNDLE_COMMAND, pluginApiTypesUrl } from '@plugyard/inproc-runtime';
import { describe, expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { ISOLATIONS, launchModule, start, startEvaluator, startLaunch } from './start.ts';

const binDir = new URL('../../../node_modules/.bin', import.meta.url).pathname;

describe.each(ISOLATIONS)('in a %s', (isolation) => {
  test('a stop aborts the signal, calls deactivate, and then cleans up newest first', async () => {
    const { running, call, seen } = await start(
      `export default {
        activate(ctx) {
          ctx.signal.onabort = () => console.log('signal');
          ctx.onDispose(() => console.log('older'));
          ctx.onDispose(() => ctx.fetch('https://api.example').catch(() => console.log('newer')));
          ctx.timers.setInterval(() => {}, 60000);
          ctx.tools.register({ name: 'run', execute: () => new Promise(() => {}) });
        },
        deactivate: () => console.log('deactivate'),
      };`,
      { isolation },
    );
    const inFlight = call();
    await Promise.all([running.stop(), running.stop()]);
    expect(seen.logs).toEqual(['info: signal', 'info: deactivate', 'info: newer', 'info: older']);
    expect(seen.findings).toEqual([]);
    expect(await running.ended).toEqual({ kind: 'stopped' });
    for (const result of [await inFlight, await call()])
      expect(result).toMatchObject({ error: { code: 'PLUGIN_STOPPED' } });
  });

  test('each start reads every file of the plugin afresh', async () => {
    const { launch } = await launchModule(
      `import n from './lib.mjs'; export const activate = (ctx) => ctx.tools.register({ name: 'run', execute: () => n });`,
      { isolation },
    );
    for (const version of [1, 2]) {
      writeFiles(launch.packageDir, { 'lib.mjs': `export default ${version};` });
      const { call, running } = await startLaunch(launch);
      expect(await call()).toMatchObject({ data: version });
      await running.stop();
    }
  });

  test('what is left running is reported with its place, and what was closed is not', async () => {
    const { running, seen } = await start(
      `import fs from 'node:fs'; import net from 'node:net'; import { once } from 'node:events';
      export async function activate(ctx) {
        setInterval(() => {}, 1000).unref();
        setTimeout(() => {}, 60000);
        fs.watch(ctx.plugin.dataDir);
        const server = net.createServer().listen(0, '127.0.0.1');
        await once(server, 'listening');
        const tidy = net.createServer().listen(0, '127.0.0.1');
        await once(tidy, 'listening');
        const [timer, watcher] = [setInterval(() => {}, 1000), fs.watch(ctx.plugin.dataDir)];
        ctx.onDispose(() => { tidy.close(); watcher.close(); clearInterval(timer); });
      }`,
      { isolation },
    );
    await running.stop();
    expect(seen.findings.map(({ rule, message }) => `${rule}: ${message}`)).toEqual([
      'left-running: A timer made at index.mjs:3 was left running.',
      'left-running: A timer made at index.mjs:4 was left running.',
      'left-running: A server made at index.mjs:6 was left running.',
      'left-running: A file watcher made at index.mjs:5 was left running.',
    ]);
  });

  test.each([
    [`import 'left-pad';`, 'left-pad', 'esbuild src/index.ts --bundle'],
    [`import './lib.mjs';`, 'lib.mjs', 'Add that file'],
    ['export const start = () => {};', 'no `activate`', 'export function activate'],
    ['export function activate( {', 'Loading index.mjs failed', 'node --check'],
  ])('%s fails to load, with its cure', async (source, message, hint) => {
    await expect(start(source, { isolation })).rejects.toMatchObject({
      code: 'START_FAILED',
      message: expect.stringContaining(message),
      hint: expect.stringContaining(hint),
    });
  });

  test('a .js entry may be an ES module without a package.json, or CommonJS', async () => {
    for (const source of ['export function activate() {}', `require('os'); module.exports = { activate() {} };`]) {
      const { seen } = await start('', { isolation, manifest: { entry: 'main.js' }, files: { 'main.js': source } });
      expect(seen.logs).toEqual([]);
    }
  });
});

test.for([
  ['module.exports = { activate() {} }', 'export function activate'],
  ['export const activate = () => __dirname', 'import.meta.dirname'],
] as const)('a CommonJS habit in an ES module gets its cure: %s', async ([source, cure]) => {
  await expect(start(source)).rejects.toMatchObject({ hint: expect.stringContaining(cure) });
});

test('an ES module in a package marked CommonJS gets its cure', async () => {
  const files = { 'main.js': 'export function activate() {}', 'package.json': { type: 'commonjs' } };
  await expect(start('', { manifest: { entry: 'main.js' }, files })).rejects.toMatchObject({
    hint: expect.stringContaining('Rename it to .mjs'),
  });
});

test('a bundle with a CommonJS dependency is told of the banner, and loads with it', async () => {
  const cwd = tempDir({
    'src/index.ts': `import eol from './dep.cjs'; export const activate = () => eol;`,
    'src/dep.cjs': `module.exports = require('os').EOL;`,
  });
  const bundle = (command: string) => {
    execFileSync('sh', ['-c', `${binDir}/${command}`], { cwd, stdio: 'ignore' });
    return readFileSync(join(cwd, 'index.mjs'), 'utf8');
  };
  await expect(start(bundle(BUNDLE_COMMAND.replace(/ --banner.*/, '')))).rejects.toMatchObject({
    hint: expect.stringContaining('createRequire'),
  });
  await start(bundle(BUNDLE_COMMAND));
});

test('a failed activate names its line and is still cleaned up', async () => {
  const { launch, seen } = await launchModule(`export function activate(ctx) {
    ctx.onDispose(() => console.log('cleaned'));
    throw new Error('No key.');
  }`);
  await expect(startLaunch(launch)).rejects.toThrow('`activate` failed at index.mjs:3: No key.');
  expect(seen.logs).toEqual(['info: cleaned']);
});

test('a start can be cancelled', async () => {
  const { launch, seen } = await launchModule(`console.log('importing'); for (;;);`);
  const controller = new AbortController();
  const outcome = startLaunch(launch, controller.signal).catch((error) => error.code);
  await expect.poll(() => seen.logs).toHaveLength(1);
  controller.abort();
  expect(await outcome).toBe('CANCELLED');
});

test('a failing or slow clean-up is reported, and the others still run', async () => {
  const { running, seen } = await start(`export function activate(ctx) {
    ctx.onDispose(() => console.log('reached'));
    ctx.onDispose(() => new Promise(() => {}));
  }
  export function deactivate() { throw new Error('Broken.'); }`);
  await running.stop();
  expect(seen.logs).toEqual(['info: reached']);
  expect(seen.findings).toMatchObject([
    { rule: 'cleanup-failed', message: '`deactivate` failed at index.mjs:5: Broken.' },
    { rule: 'cleanup-failed', message: 'An `onDispose` clean-up did not finish in 3 s.' },
  ]);
});

test('a timer that a tool left behind is found too', async () => {
  const { run, running, seen } = await startEvaluator();
  await run('setTimeout(() => {}, 60000)');
  await running.stop();
  expect(seen.findings).toMatchObject([{ rule: 'left-running' }]);
});

test('the types check a plugin with no npm package installed', () => {
  const cwd = tempDir({
    'mercury-plugin.d.ts': readFileSync(pluginApiTypesUrl),
    'index.mjs': `/** @param {import('./mercury-plugin').PluginContext} ctx */
      export function activate(ctx) {
        ctx.tools.register({ name: 'run', execute: ({ city }, { signal }) => ctx.fetch(city, { signal }) });
        // @ts-expect-error
        ctx.timers.clearTimeout();
      }`,
  });
  const args = ['--noEmit', '--strict', '--allowJs', '--checkJs', 'index.mjs'];
  expect(execFileSync(join(binDir, 'tsc'), args, { cwd, encoding: 'utf8' })).toBe('');
});
