import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveModel } from '../apps/host-daemon/test/model.ts';
import { startRedis } from '../packages/remote-workers/test/cluster.ts';
import { tempDir, writeFiles } from './support/files.ts';
import { lacks, lacksJail } from './support/programs.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const LIBRARIES = readdirSync(join(ROOT, 'packages'));
const PAGES = [...LIBRARIES.map((name) => `packages/${name}/README.md`), 'docs/embedding.md'];

/** Each `ts` block is a whole program. A comment `// → TEXT` promises that it prints TEXT. */
const examples = PAGES.flatMap((page) =>
  [...readFileSync(join(ROOT, page), 'utf8').matchAll(/^```ts\n(.*?)^```$/gms)].map(([, code = ''], index) => ({
    page,
    code,
    name: `${page.replace(/\W/g, '-')}-${index + 1}`,
    printed: [...code.matchAll(/\/\/ → (.*)/g)].map(([, text = '']) => text),
  })),
);

const run = promisify(execFile);
const project = mkdtempSync(join(tmpdir(), 'plugyard-readmes-'));
let typeErrors = '';

afterAll(() => rmSync(project, { recursive: true }));
beforeAll(async () => {
  for (const name of LIBRARIES) link(`@plugyard/${name}`, `packages/${name}`);
  link('@types/node', 'node_modules/@types/node');
  link('@modelcontextprotocol/client', 'packages/mcp-gateway/node_modules/@modelcontextprotocol/client');
  link('ai', 'packages/agent/node_modules/ai');
  writeFiles(project, {
    'package.json': { type: 'module' },
    'tsconfig.json': { extends: join(ROOT, 'tsconfig.base.json') },
    ...Object.fromEntries(examples.map(({ name, code }) => [`src/${name}.ts`, code])),
  });
  await run(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), '-p', project]).catch((error) => {
    typeErrors = error.stdout || error.message;
  });
});

function link(name: string, target: string) {
  const path = join(project, 'node_modules', name);
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(join(ROOT, target), path, 'junction');
}

test('every library has an example, and all of them type-check', () => {
  expect([...new Set(examples.map(({ page }) => page))]).toEqual(PAGES);
  expect(typeErrors).toBe('');
});

test.for(examples)('the example $name prints what it says', async ({ name, code, printed }, { skip }) => {
  skip(/openLaunch|probeJail|runWorker/.test(code) && (await lacksJail()), 'It needs the jail.');
  const needsRedis = code.includes('REDIS_URL');
  skip(needsRedis && lacks('redis-server'), 'It needs Redis.');
  const cwd = tempDir();
  for (const plugin of ['todo', 'charts', 'subtitles'])
    cpSync(join(ROOT, 'examples', plugin), join(cwd, 'examples', plugin), { recursive: true });
  const { env } = await serveModel((last) => (last === 'What is on my list?' ? { tool: 'todo__list' } : 'Nothing.'));
  if (needsRedis) env.REDIS_URL = (await startRedis()).url;

  const { stdout } = await run(process.execPath, [join(project, 'dist', `${name}.js`)], { cwd, env, timeout: 50_000 });

  expect(printed).not.toEqual([]);
  let unread = stdout;
  for (const text of printed) {
    expect(unread).toContain(text);
    unread = unread.slice(unread.indexOf(text) + text.length);
  }
});
