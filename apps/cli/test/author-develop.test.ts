import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { splitWords } from '@plugyard/core';
import { expect, onTestFinished, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';

test('test shows a diff, writes JUnit XML and fails; with nothing to run it fails too', async () => {
  const cli = openCli();
  await cli.run('plugins', 'init', 'demo');
  writeFiles(cli.cwd, { 'demo/scenarios/wrong.yaml': 'steps:\n  - { call: greet, expect: { text: Bye } }' });
  expect(await cli.run('test', 'demo', '--junit', 'out/junit.xml')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/wrong\.yaml:2 .*- text: Bye\n +\+ text: Hello, world!.*1 passed, 1 failed/s),
  });
  expect(readFileSync(join(cli.cwd, 'out/junit.xml'), 'utf8')).toContain(
    '<testsuite name="demo" tests="2" failures="1"',
  );
  expect(await cli.json('test', 'demo', '--only', 'greet')).toMatchObject({ ok: true, scenarios: [{ ok: true }] });
  expect(await cli.json('test', 'demo', '--only', 'none')).toMatchObject({ error: { code: 'NOT_FOUND' } });
  expect(existsSync(cli.home)).toBe(false);
});

test('what is done in dev, with a file too, is saved as a scenario that passes, and never over another', async () => {
  const cli = openCli();
  await cli.run('plugins', 'init', 'subs', '--template', 'subtitles');
  const typed = [
    `wrap text='Two words' width=20`,
    'convert asset_id=@subs/scenarios/film.srt',
    'nope',
    '.save mine',
    '.save mine',
  ];
  const { stdout, code } = await cli.pipe(typed.join('\n'), 'dev', 'subs');
  expect(stdout).toMatch(/Two words.*film\.vtt.*no tool "nope".*Run: \.tools\nSaved .*ALREADY_EXISTS/s);
  expect(readFileSync(join(cli.cwd, 'subs/scenarios/mine.yaml'), 'utf8')).toMatch(/width: 20.*asset_id: film\.srt/s);
  expect(await cli.json('test', 'subs')).toMatchObject({ ok: true, scenarios: { length: 2 } });
  expect([code, existsSync(cli.home)]).toEqual([0, false]);
});

test('dev answers with the new code after a save, and Ctrl-C removes its home', async () => {
  const temp = tempDir();
  const cli = openCli({ TMPDIR: temp });
  await cli.run('plugins', 'init', 'demo', '--script');
  const child = cli.start(['dev', 'demo', '--set', 'GREETING=Hej']);
  onTestFinished(() => void child.kill());
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  await expect.poll(() => output).toContain('.help');

  const source = readFileSync(join(cli.cwd, 'demo/main.py'), 'utf8');
  writeFiles(cli.cwd, { 'demo/main.py': source.replace('}!"', '}?"') });
  await expect.poll(() => output).toMatch(/Loaded.*Loaded/s);
  child.stdin.write('greet\n');
  await expect.poll(() => output).toContain('Hej, world?');
  child.kill('SIGINT');
  await once(child, 'exit');
  expect(readdirSync(temp)).toEqual([]);
});

test('a TypeScript plugin checks and builds, dev rebuilds it once for a save, and errors name its source', async () => {
  const cli = openCli();
  const cwd = join(cli.cwd, 'demo');
  await cli.run('plugins', 'init', 'demo', '--typescript');
  expect((await cli.run('dev', 'demo')).stderr).toContain('Run npm install');
  symlinkSync(fileURLToPath(new URL('../../../node_modules', import.meta.url)), join(cwd, 'node_modules'));
  execFileSync(join(cwd, 'node_modules/.bin/tsc'), { cwd });

  const child = cli.start(['dev', 'demo']);
  onTestFinished(() => void child.kill());
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  await expect.poll(() => output).toContain('.help');
  const source = readFileSync(join(cwd, 'src/index.ts'), 'utf8');
  writeFiles(cwd, { 'src/index.ts': `${source}}` });
  await expect.poll(() => output).toMatch(/npm run build failed.*src\/index\.ts/s);
  writeFiles(cwd, { 'src/index.ts': `type Unused = 1;\n\nthrow new Error('early');\n${source}` });
  await expect.poll(() => output).toContain('failed at src/index.ts:3: early');
  writeFiles(cwd, { 'src/index.ts': source.replace('}!`', '}?`') });
  await expect.poll(() => output).toMatch(/early.*Built and loaded/s);
  child.stdin.end('greet\n');
  await once(child, 'exit');
  expect(output).toContain('Hello, world?');
  expect(output.match(/Built and loaded/g)?.length).toBeLessThanOrEqual(3);
});

test('grants reach validate, and those given in dev are saved with the scenario', async () => {
  const cli = openCli();
  const [first, second] = [tempDir({ word: 'Hej' }), tempDir({ word: 'Ada' })];
  const read = (dir: string) => `readFileSync(${JSON.stringify(join(dir, 'word'))}, 'utf8')`;
  await cli.run('plugins', 'init', 'demo');
  const source = readFileSync(join(cli.cwd, 'demo/index.mjs'), 'utf8').replace('greet(name)', `word + ${read(second)}`);
  writeFiles(cli.cwd, {
    'demo/index.mjs': `import { readFileSync } from 'node:fs';\nconst word = ${read(first)};\n${source}`,
  });
  expect(await cli.json('plugins', 'validate', 'demo')).toMatchObject({ ok: false });
  expect(await cli.json('plugins', 'pack', 'demo', '--read', first)).toMatchObject({ ok: true });

  const typed = ['/demo', `.grant read ${second}`, 'greet', '.save mine'].join('\n');
  expect((await cli.pipe(typed, 'dev', 'demo', '--read', first)).stdout).toContain('HejAda');
  expect(readFileSync(join(cli.cwd, 'demo/scenarios/mine.yaml'), 'utf8')).toMatch(/^grants:.*- grant:/ms);
  expect(await cli.json('test', 'demo', '--only', 'mine')).toMatchObject({ ok: true });
});

test('the call that an install suggests fits the bounds of its schema', async () => {
  const cli = openCli();
  const point = { type: 'object', required: ['x'], properties: { x: { type: 'integer', exclusiveMinimum: 5 } } };
  const properties = {
    sizes: { type: 'array', minItems: 3, uniqueItems: true, items: { type: 'number' } },
    tags: { type: 'array', minItems: 1, maxItems: 1, items: { type: 'string', minLength: 6 } },
    points: { type: 'array', minItems: 1, items: { $ref: '#/$defs/point' } },
    share: { type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 1 },
  };
  const schema = { type: 'object', properties, required: Object.keys(properties), $defs: { point } };
  await cli.run('plugins', 'init', 'demo');
  writeFiles(cli.cwd, {
    'demo/index.mjs': `export const activate = (ctx) =>
      ctx.tools.register({ name: 'greet', inputSchema: ${JSON.stringify(schema)}, execute: () => 'It fits.' });`,
  });
  const [, line = ''] =
    /Try it: plugyard (.*)/.exec((await cli.run('plugins', 'install', './demo', '--yes')).stdout) ?? [];
  expect((await cli.run(...splitWords(line))).stdout).toContain('It fits.');
});
