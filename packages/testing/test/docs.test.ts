import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { TEST_ENV } from '../../../test/support/host.ts';

const inRepo = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

test("the manual's vitest file passes in a plugin's folder", { timeout: 90_000 }, async () => {
  const [, snippet = ''] = /^```ts\n(.*?)^```/ms.exec(readFileSync(inRepo('docs/testing-plugins.md'), 'utf8')) ?? [];
  const cwd = tempDir({ 'plugin.test.ts': snippet });
  cpSync(inRepo('examples/todo'), cwd, { recursive: true, filter: (path) => !path.endsWith('node_modules') });
  mkdirSync(join(cwd, 'node_modules/@plugyard'), { recursive: true });
  symlinkSync(inRepo('packages/testing'), join(cwd, 'node_modules/@plugyard/testing'));
  symlinkSync(inRepo('node_modules/vitest'), join(cwd, 'node_modules/vitest'));
  const args = [
    inRepo('node_modules/vitest/vitest.mjs'),
    'run',
    '--reporter=json',
    '--outputFile=report.json',
    '--testTimeout=30000',
  ];
  await promisify(execFile)(process.execPath, args, { cwd, env: TEST_ENV });
  const report = JSON.parse(readFileSync(join(cwd, 'report.json'), 'utf8'));
  expect(report.numPassedTests).toBeGreaterThan(2);
});
