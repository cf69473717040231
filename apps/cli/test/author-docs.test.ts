import { execFile } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { CLI, openCli } from '../../../test/support/cli.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { TEST_ENV } from '../../../test/support/host.ts';

function blocksOf(page: string, language: string) {
  const text = readFileSync(new URL(`../../../docs/${page}.md`, import.meta.url), 'utf8');
  return [...text.matchAll(/^```(\w+)\n(.*?)^```/gms)]
    .filter(([, name]) => name === language)
    .map(([, , body = '']) => body);
}

/** In these pages a comment is part of what the command above it prints. */
const blocks = ['writing-plugins', 'testing-plugins', 'publishing'].flatMap((page) =>
  blocksOf(page, 'sh').map((block) => ({ page, block, title: block.split('\n')[0] })),
);

test.each(blocks)('$page: $title', async ({ block }) => {
  const bin = tempDir({ plugyard: `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n` });
  chmodSync(join(bin, 'plugyard'), 0o755);
  const env = { ...TEST_ENV, PATH: bin + delimiter + TEST_ENV.PATH, PLUGYARD_HOME: join(tempDir(), 'home') };
  const cwd = tempDir();
  let printed = '';
  for (const line of block.trim().split('\n')) {
    if (line.startsWith('# ')) expect(printed).toContain(line.slice(2));
    else printed = (await promisify(execFile)('sh', ['-c', line], { cwd, env })).stdout;
    // The rest would fetch the server from npm.
    if (line.includes('npx')) return expect(printed).toContain('mosael.plugin.json');
  }
});

test('the scenarios in testing-plugins pass', async () => {
  const cli = openCli();
  await cli.run('plugins', 'init', 'chores', '--template', 'todo');
  for (const [at, yaml] of blocksOf('testing-plugins', 'yaml').entries()) {
    writeFiles(cli.cwd, { [`chores/scenarios/page-${at}.yaml`]: yaml });
  }
  expect(await cli.json('test', 'chores', '--only', 'page')).toMatchObject({ ok: true, scenarios: { length: 2 } });
});
