import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pack } from '@plugyard/packer';
import { type ValidateOptions, validate } from '@plugyard/testing';
import { describe, expect, test, vi } from 'vitest';
import { type Files, tempDir } from '../../../test/support/files.ts';
import { TEST_ENV } from '../../../test/support/host.ts';
import { serve } from '../../../test/support/loopback.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';
import { modulePlugin, scriptPlugin, serverPlugin, tool } from './support.ts';

async function check(files: Files | string, options: ValidateOptions = {}) {
  const { ok, checks } = await validate(typeof files === 'string' ? files : tempDir(files), {
    env: TEST_ENV,
    ...options,
  });
  const textOf = (status: string) =>
    Object.fromEntries(
      checks.filter((each) => each.status === status).map(({ name, detail, hint }) => [name, `${detail} ${hint}`]),
    );
  return { ok, checks, failed: textOf('failed'), warned: textOf('warning'), skipped: textOf('skipped') };
}
const like = (pattern: RegExp) => expect.stringMatching(pattern);

describe('each broken rule fails its own check, and no other', () => {
  test.each<[string, Files, string, RegExp]>([
    [
      'no engines.pluginApi',
      modulePlugin('', { engines: { mercury: '>=1.4.0' } }),
      'versioned contract',
      /"pluginApi"/,
    ],
    ['a dependency on a plugin', modulePlugin('', { dependencies: { a: '1' } }), 'no plugin dependencies', /bundle/],
    [
      'a migration to no field',
      modulePlugin('', { settings: { version: 2, fields: {}, migrations: [{ to: 2, rename: { a: 'b' } }] } }),
      'settings migrations',
      /"b" is not a setting/,
    ],
    [
      'a newer API',
      modulePlugin('', { engines: { mercury: '*', pluginApi: '^2.0.0' } }),
      'compatibility and integrity',
      /\^2/,
    ],
    ['a timer left behind', modulePlugin('setInterval(() => {}, 1000);'), 'clean up', /index\.mjs:3/],
    [
      'a socket left behind',
      modulePlugin(`createServer().listen(0, '127.0.0.1');`, {}, `import { createServer } from 'node:net';`),
      'clean up',
      /server|socket/i,
    ],
    [
      'a lock file left behind',
      modulePlugin(`mkdirSync(ctx.plugin.dataDir + '/lock');`, {}, `import { mkdirSync } from 'node:fs';`),
      'restart (hot plug)',
      /second start failed.*EEXIST/,
    ],
    ['a tool that never appears', modulePlugin('', { contributes: { tools: [tool('a')] } }), 'tools', /Tool a/],
    [
      'a command that never appears',
      modulePlugin('', { contributes: { commands: [{ name: 'hi', description: 'Says hi' }] } }),
      'commands',
      /\/hi is declared/,
    ],
    ['a logged error', modulePlugin(`ctx.log.error('no luck');`), 'errors while running', /no luck/],
    ['a timer that throws', modulePlugin('ctx.timers.setTimeout(() => oops(), 0);'), 'errors while running', /oops/],
    [
      'noise on stdout',
      serverPlugin([{ name: 'a' }], `console.log('loaded 3 settings');`),
      'stdout',
      /loaded 3 settings.*stderr/s,
    ],
    ['a script that does not compile', scriptPlugin('x = 1\ndef f(:\n'), 'entry', /main\.py", line 2/],
  ])('%s', async (_, files, name, pattern) => {
    const { ok, failed } = await check(files);
    expect(failed).toEqual({ [name]: like(pattern) });
    expect(ok).toBe(false);
  });
});

describe('imports', () => {
  test('those that a start never reaches are followed, and node_modules does not count', async () => {
    const { failed, warned } = await check({
      ...modulePlugin(
        `const never = () => [import('./lib/lazy.mjs'), import('../other/index.mjs'), import('./gone.mjs')];
        try { await import('optional'); } catch {}
        await import('caught').catch(() => {});
        await import('chained').then((it) => it.default).catch(() => {});
        await import('handled').then(() => {}, () => {});
        // import('in-a-comment')
        const text = "require('in-a-string')";
        (function (require) { return () => require('of-a-bundler'); })();`,
      ),
      'lib/lazy.mjs': `import { createRequire } from 'module';\nconst load = createRequire(import.meta.url);\nload('left-pad');`,
      'node_modules/left-pad/index.js': '',
    });
    expect(warned).toEqual({});
    expect(Object.keys(failed)).toEqual(['self-contained bundle']);
    expect(failed['self-contained bundle']?.split('\n').slice(0, 4)).toEqual([
      'index.mjs:3 imports "../other/index.mjs", which is outside the package.',
      'index.mjs:3 imports "./gone.mjs", but the package has no such file.',
      'lib/lazy.mjs:3 requires "left-pad", which is not in the package.',
      like(/^index\.mjs:4 imports "optional".*allow for that/),
    ]);
  });

  test('an import that works only in the folder fails the start too', async () => {
    const { failed, skipped, checks } = await check({
      ...modulePlugin('', {}, `import 'left-pad';`),
      'node_modules/left-pad/index.js': '',
    });
    expect(failed.start).toMatch(/Cannot find package 'left-pad' imported from index\.mjs.*esbuild/);
    expect(skipped['clean up']).toMatch(/did not start/);
    expect(checks.find(({ name }) => name === 'clean up')?.ok).toBeNull();
  });
});

describe('what cannot be known', () => {
  const needsKey = { permissions: { secrets: ['SHOP_KEY'] } };
  const fussy = modulePlugin(
    `if (ctx.secrets.get('SHOP_KEY') !== 'real') throw new Error('SHOP_KEY is wrong');`,
    needsKey,
  );

  test('required values get placeholders', async () => {
    const instance = { credentials: [{ key: 'SHOP_KEY', label: 'Key', required: true }] };
    const { ok, checks } = await check(scriptPlugin('raise SystemExit(1)', { instance }));
    expect(checks).toContainEqual({
      name: 'entry',
      ok: true,
      status: 'passed',
      detail: 'With placeholders for SHOP_KEY.',
    });
    expect(ok).toBe(true);
  });

  test('a start that refuses a placeholder is skipped, and passes with the real value', async () => {
    expect(await check(fussy)).toMatchObject({ ok: true, skipped: { start: like(/--set SHOP_KEY=VALUE/) } });
    const { skipped, failed } = await check(fussy, { settings: { SHOP_KEY: 'real' } });
    expect({ ...skipped, ...failed }).toEqual({});
  });

  test('a placeholder does not excuse a bug', async () => {
    expect((await check(modulePlugin('ctx.nothing.here;', needsKey))).failed.start).toMatch(/reading 'here'/);
  });

  test('a remote server that is away is skipped, and a wrong address fails', async () => {
    const { url, server } = await serve((_, response) => response.writeHead(404).end());
    const files = { 'mosael.plugin.json': mosaelManifest({ runtime: { kind: 'mcp', transport: 'http', url } }) };
    expect((await check(files)).failed.start).toMatch(/HTTP 404/);
    server.close().closeAllConnections();
    expect(await check(files)).toMatchObject({ ok: true, skipped: { start: like(/cannot be reached/) } });
  });

  test('without a jail it still runs, and says what went unseen', async () => {
    expect(await check(modulePlugin(), { jail: false })).toMatchObject({
      ok: true,
      warned: { start: like(/no jail/) },
    });
  });
});

test('odd schemas are warnings, and a tool may register late', async () => {
  const odd = await check(
    serverPlugin([
      { name: 'fine' },
      { name: 'old', inputSchema: { $schema: 'http://json-schema.org/draft-04/schema#', id: 'old', type: 'object' } },
      { name: 'either', inputSchema: { oneOf: [{ type: 'object' }] } },
      { name: 'untyped', outputSchema: { properties: {} } },
      { name: 'typo', inputSchema: { type: 'object', properties: { a: { type: 'strng' } } } },
    ]),
  );
  expect(odd.ok).toBe(true);
  expect(odd.warned.schemas?.match(/Tool \w+/g)).toEqual(['Tool either', 'Tool untyped', 'Tool typo']);
  const late = `ctx.timers.setTimeout(() => ctx.tools.register({ name: 'a', execute() {} }), 150);`;
  expect((await check(modulePlugin(late, { contributes: { tools: [tool('a')] } }))).failed).toEqual({});
});

test("a README's links are read as Markdown", async () => {
  const readme = [
    '\uFEFF[ok](main.py#L1) [spaced](a%20b.txt) [web](https://example.com) [top](#top) `[code](no.md)`',
    '```\r\n[fenced](no.md)\r\n```',
    '![gone](shot.png) [by name][ref] <img src="logo.svg"> <https://example.com>',
    '\r\n[ref]: docs/gone.md',
  ].join('\r\n');
  const { failed } = await check({ ...scriptPlugin(''), 'README.md': readme, 'a b.txt': '' });
  expect(failed['README links']?.match(/^\S+ (links to )?[^\s,]+/gm)?.slice(0, 4)).toEqual([
    'README.md:5 links to shot.png',
    'README.md:7 links to docs/gone.md',
    'README.md:5 links to logo.svg',
    'README.md:5 <https://example.com>',
  ]);
});

test('a setting that was renamed since the newest earlier package needs a migration', async () => {
  const version = (number: string, key: string, more = {}) =>
    modulePlugin('', { version: number, settings: { version: 1, fields: { [key]: { type: 'string' } }, ...more } });
  const outDir = tempDir();
  await pack(tempDir(version('1.9.0', 'unit')), { outDir });
  await pack(tempDir(version('1.10.0', 'units')), { outDir });

  const renamed = version('2.0.0', 'unit');
  expect((await check(renamed, { outDir })).failed).toEqual({ 'settings since demo-1.10.0.tgz': like(/rename/) });
  expect((await check(renamed, { outDir, against: join(outDir, 'demo-1.9.0.tgz') })).ok).toBe(true);
  const migrated = version('2.0.0', 'unit', { version: 2, migrations: [{ to: 2, rename: { units: 'unit' } }] });
  expect((await check(migrated, { outDir })).ok).toBe(true);
  await expect(check(renamed, { against: join(outDir, 'none.tgz') })).rejects.toMatchObject({ code: 'SOURCE_INVALID' });
});

test('it leaves nothing behind, in the folder or anywhere else', async () => {
  const [dir, temp] = [tempDir(modulePlugin()), tempDir()];
  vi.stubEnv('TMPDIR', temp);
  const { ok } = await check(dir).finally(() => vi.unstubAllEnvs());
  expect([ok, readdirSync(dir), readdirSync(temp)]).toEqual([true, ['index.mjs', 'mercury-plugin.json'], []]);
});
