import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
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
