import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { assertScenario, openDevHost, type Reload } from '@plugyard/testing';
import { expect, onTestFinished, test } from 'vitest';
import { type Files, tempDir, writeFiles } from '../../../test/support/files.ts';
import { TEST_ENV } from '../../../test/support/host.ts';
import { freePort, routeToLoopback, serve } from '../../../test/support/loopback.ts';
import { modulePlugin, serverPlugin, tool } from './support.ts';

async function develop(files: Files, network?: ReturnType<typeof routeToLoopback>) {
  const dir = tempDir(files);
  const reloads: Reload[] = [];
  const dev = await openDevHost(dir, { env: TEST_ENV, network, onReload: (reload) => reloads.push(reload) });
  onTestFinished(() => dev.close());
  await dev.reload();
  const answer = async () => dev.call('a', {}, {}).then((result) => (result.ok ? result.text : result.error.message));
  return { dir, dev, reloads, answer };
}

test('a save is loaded, by a rename or in a new folder too, and a broken one leaves the old code answering', async () => {
  const source = (top: string) =>
    modulePlugin(
      `ctx.tools.register({ name: 'a', execute: () => word });`,
      { contributes: { tools: [tool('a')] } },
      top,
    );
  const { dir, reloads, answer } = await develop(source(`const word = 'one';`));
  expect(await answer()).toBe('one');

  writeFiles(dir, { 'lib/word.mjs': `export default 'two';`, ...source(`import word from './lib/word.mjs';`) });
  await expect.poll(answer).toBe('two');
  writeFiles(dir, { 'lib/.new': `export default 'three';` });
  renameSync(join(dir, 'lib/.new'), join(dir, 'lib/word.mjs'));
  await expect.poll(answer).toBe('three');

  writeFiles(dir, { 'lib/word.mjs': '\noops(); export default 0;' });
  await expect.poll(() => reloads.at(-1)?.error?.message).toMatch(/^Loading index\.mjs failed at lib\/word\.mjs:2/);
  writeFiles(dir, { 'lib/word.mjs': 'export default 0;\n\n}' });
  await expect.poll(() => reloads.at(-1)?.error?.hint).toBe('lib/word.mjs:3 cannot be parsed: Unexpected token.');
  writeFiles(dir, { 'mercury-plugin.json': '{' });
  await expect.poll(() => reloads.at(-1)?.error?.issues?.[0]?.file).toBe(join(dir, 'mercury-plugin.json'));
  expect(await answer()).toBe('three');
});

test("a server finds its node_modules, and not its author's .env", async () => {
  const { reloads, answer } = await develop({
    ...serverPlugin(
      [{ name: 'a' }],
      `import 'dep'; import fs from 'node:fs'; if (fs.existsSync('.env')) process.exit(1);`,
    ),
    'node_modules/dep/index.js': '',
    '.env': 'KEY=1',
  });
  expect([reloads[0]?.error, await answer()]).toEqual([undefined, 'call 1']);
});

test('a recording replays with no network, and holds no secret', async () => {
  const { port, server } = await serve((request, response) => response.end(`Sunny, ${request.url?.split('&')[0]}`));
  const body = `await ctx.fetch('http://sky.example/at-start');
  ctx.tools.register({ name: 'a', execute: async () =>
    (await ctx.fetch('http://sky.example/?q=Oslo&key=' + encodeURIComponent(ctx.secrets.get('SKY_KEY')))).text() });`;
  const fields = {
    contributes: { tools: [tool('a')] },
    permissions: { network: ['sky.example'], secrets: ['SKY_KEY'] },
  };
  const { dir, dev, answer } = await develop(modulePlugin(body, fields), routeToLoopback(port));
  await dev.set('SKY_KEY', 'very/secret+value');
  expect(await answer()).toBe('Sunny, /?q=Oslo');
  server.close().closeAllConnections();

  const yaml = dev.recording.toYaml('Sunny');
  expect(yaml).not.toContain('very');
  expect(yaml).toContain('expect:\n      text: Sunny, /?q=Oslo');
  writeFiles(dir, { 'scenarios/a.yaml': yaml });
  await assertScenario(dir, join(dir, 'scenarios/a.yaml'));
});

test('what a granted host answered is replayed from the saved scenario', async () => {
  const { port } = await serve((_, response) => response.end('sunny'));
  const body = `ctx.tools.register({ name: 'a', execute: async () => (await ctx.fetch('http://weather.example/')).text() });`;
  const files = modulePlugin(body, { contributes: { tools: [tool('a')] } });
  const { dir, dev, answer } = await develop(files, routeToLoopback(port));
  await dev.grant({ hosts: ['weather.example'] });
  expect(await answer()).toBe('sunny');
  writeFiles(dir, { 'scenarios/saved.yaml': dev.recording.toYaml('saved') });
  await assertScenario(dir, join(dir, 'scenarios/saved.yaml'), {
    env: TEST_ENV,
    network: routeToLoopback(await freePort()),
  });
});

test('a file that is saved during several builds in a row ends up built', async () => {
  const gate = join(tempDir(), 'gate');
  const source = (word: string) => ({ word });
  // It reads its source, and then waits until the test has taken the gate away.
  const build = `import fs from 'node:fs';
    const word = fs.readFileSync('word', 'utf8');
    if (word.startsWith('slow')) fs.writeFileSync(${JSON.stringify(gate)}, word);
    while (fs.existsSync(${JSON.stringify(gate)})) await new Promise((resolve) => setTimeout(resolve, 10));
    fs.writeFileSync('built.mjs', \`export default '\${word}';\`);`;
  const dir = tempDir({
    ...modulePlugin(
      `ctx.tools.register({ name: 'a', execute: () => word });`,
      { contributes: { tools: [tool('a')] } },
      `import word from './built.mjs';`,
    ),
    ...source('first'),
    'build.mjs': build,
    'package.json': { scripts: { build: 'node build.mjs' } },
    'node_modules/.keep': '',
  });
  const dev = await openDevHost(dir, { env: TEST_ENV, build: true, onReload: () => {} });
  onTestFinished(() => dev.close());
  await dev.reload();

  writeFiles(dir, source('slow 1'));
  for (const [building, next] of [
    ['slow 1', 'slow 2'],
    ['slow 2', 'last'],
  ] as const) {
    await expect.poll(() => existsSync(gate) && readFileSync(gate, 'utf8')).toBe(building);
    writeFiles(dir, source(next));
    rmSync(gate);
  }
  await expect.poll(() => dev.call('a', {}, {})).toMatchObject({ text: 'last' });
});
