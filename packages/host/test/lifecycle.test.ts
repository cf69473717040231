import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { tempDir } from '../../../test/support/files.ts';
import { OWNER, openHost, TEST_ENV } from '../../../test/support/host.ts';
import {
  descendantsOf,
  errorOf,
  KINDS,
  LOCAL_KINDS,
  openProbe,
  probeFiles,
  probeSource,
  processes,
  startHostProcess,
} from './probe-plugins.ts';
import { dataOf, modulePlugin } from './sample-plugins.ts';

async function onFakeClock(...[kind, options]: Parameters<typeof openProbe>) {
  const clock = fakeClock();
  const probe = await openProbe(kind, { ...options, host: { clock } });
  return {
    ...probe,
    clock,
    /** Crashes the plugin, and gives the delay of its restart. */
    crash: async () => {
      expect(errorOf(await probe.look('exit')).code).toBe('PLUGIN_CRASHED');
      await expect.poll(probe.status).not.toBe('running');
      return clock.pending()[0];
    },
  };
}

describe('the failure budget', () => {
  test.each(['thread', 'Mercury server'] as const)(
    'turns a %s off at its sixth crash, however well it starts',
    async (kind) => {
      const { host, clock, crash, look } = await onFakeClock(kind);
      for (const delayMs of [1000, 2000, 4000, 8000, 16_000]) {
        expect(await crash()).toBe(delayMs);
        clock.advance(delayMs);
      }
      expect(await crash()).toBeUndefined();
      expect(errorOf(await look('echo'))).toMatchObject({
        code: 'PLUGIN_DISABLED',
        message: expect.stringContaining('crashed 6 times in 10 minutes'),
      });
      await host.plugins.enable('demo');
      expect(await crash()).toBe(1000);
    },
  );

  test('forgets old crashes, and only sustained uptime resets the back-off, which ends at a minute', async () => {
    const { clock, crash, look } = await onFakeClock('thread');
    const delays = [];
    for (const uptimeMs of [...Array(7).fill(119_000), 120_000, 0]) {
      delays.push(await crash());
      clock.advance(delays.at(-1)!);
      await look('echo');
      clock.advance(uptimeMs);
    }
    expect(delays.map((ms) => ms! / 1000)).toEqual([1, 2, 4, 8, 16, 32, 60, 60, 1]);
  });

  test('counts each failed start once, and shows the exit code and the last words', async () => {
    const prelude = `console.error("Cannot find module './x'"); process.exit(1);`;
    const { clock, outcome, look, status } = await onFakeClock('Mercury server', { prelude });
    expect(outcome.problem?.message).toMatch(/code 1[^]*Cannot find module '.\/x'/);
    const results = await Promise.all([look('echo'), look('echo'), look('echo')]);
    expect(results.map(({ ok }) => ok)).toEqual([false, false, false]);
    for (const delayMs of [1000, 2000, 4000, 8000, 16_000]) {
      await expect.poll(clock.pending).toEqual([delayMs]);
      if (delayMs === 8000) expect(errorOf(await look('echo')).message).toContain('started again in 8 s');
      clock.advance(delayMs);
    }
    await expect.poll(status).toBe('disabled');
  });

  test('charges a missing command to its plugin alone', async () => {
    const runtime = { kind: 'mcp', transport: 'stdio', command: 'no-such-program' };
    const { clock, install, call, look } = await onFakeClock('Mosael server', { manifest: { runtime } });
    await install(await probeFiles('thread', { manifest: { id: 'other' } }));
    expect(errorOf(await look('echo')).code).toBe('COMMAND_NOT_FOUND');
    expect(clock.pending()).toEqual([1000]);
    expect(await call('other__look', { op: 'echo' })).toMatchObject({ ok: true });
  });

  test('turns a plugin off for stray rejections, counted and remembered across hosts', async () => {
    const source = tempDir(
      modulePlugin(
        '1.0.0',
        {},
        `ctx.timers.setTimeout(() => void Promise.reject(new Error('nobody handles this')), 0);`,
      ),
    );
    const home = join(tempDir(), 'home');
    for (let start = 1; start <= 5; start++) {
      const { host } = await openHost({ home });
      if (start === 1) await host.plugins.install(source, { start: false });
      expect((await host.plugins.info('demo')).status).toBe('ready');
      await host.start();
      const faults = async () => (await host.plugins.logs('demo')).filter(({ level }) => level === 'error');
      await expect.poll(faults).toHaveLength(start);
      await host.close();
    }
    expect(await (await openHost({ home })).host.plugins.info('demo')).toMatchObject({
      status: 'disabled',
      detail: expect.stringMatching(/5 uncaught errors.*nobody handles this/),
    });
  });

  test('never turns a plugin off for timeouts: those at once count as one, and five in a row get a new run', async () => {
    const { look, status } = await openProbe('Mercury server', { timeoutMs: 1000 });
    const first = dataOf(await look('start'));
    const together = await Promise.all(Array.from({ length: 6 }, () => look('hold')));
    expect(together.map((result) => errorOf(result).code)).toEqual(Array(6).fill('TIMED_OUT'));
    for (let round = 2; round <= 5; round++) {
      expect(await status()).toBe('running');
      await look('hold');
    }
    expect(dataOf(await look('start'))).not.toEqual(first);
  });

  test.each(['thread', 'Mercury server'] as const)(
    "never counts a %s's own errors, bad input, refusals or cancellations",
    async (kind) => {
      const { host, look, call, untilHeld } = await openProbe(kind);
      const first = dataOf(await look('start'));
      for (let round = 1; round <= 7; round++) {
        await look('fail', { message: 'No such city.' });
        await call('demo__look', {});
        await host.tools.call('demo__act', { op: 'echo' });
      }
      const cancel = new AbortController();
      const held = Array.from({ length: 7 }, () =>
        host.tools.call('demo__look', { op: 'hold' }, { ...OWNER, signal: cancel.signal }),
      );
      await untilHeld(7);
      cancel.abort();
      expect((await Promise.all(held)).map((result) => errorOf(result).code)).toEqual(Array(7).fill('CANCELLED'));
      expect(dataOf(await look('start'))).toEqual(first);
    },
  );

  test('never counts a script that crashes', async () => {
    const { look } = await openProbe('script');
    for (let round = 1; round <= 7; round++) expect(errorOf(await look('exit')).code).toBe('SCRIPT_CRASHED');
    expect(await look('echo')).toMatchObject({ ok: true });
  });
});

test('a call that dies with its server is not sent again, and the next gets a new server', async () => {
  const prelude = 'globalThis.onCancel = () => process.exit(1);';
  const { host, clock, look, status, untilHeld } = await onFakeClock('Mercury server', { prelude });
  const first = dataOf(await look('start'));
  const cancel = new AbortController();
  void host.tools.call('demo__look', { op: 'hold' }, { ...OWNER, signal: cancel.signal });
  const other = look('hold');
  await untilHeld(2);
  cancel.abort();
  expect(errorOf(await other).message).toMatch(/outcome.*unknown/);
  await expect.poll(status).toBe('restarting');
  const next = look('start');
  clock.advance(1000);
  expect(dataOf(await next)).not.toEqual(first);
  await untilHeld(2);
});

test('checksums are verified at each start, and a mismatch is no crash', async () => {
  const checksums = { 'lib.mjs': createHash('sha256').update('export default 1;').digest('hex') };
  const { clock, look, info } = await onFakeClock('Mercury server', { manifest: { checksums } });
  const file = join((await info()).folders.package, 'lib.mjs');
  const original = readFileSync(file);
  const replace = (content: string | Buffer) => (rmSync(file), writeFileSync(file, content));
  replace('export default 2;');
  expect([errorOf(await look('echo')).code, clock.pending()]).toEqual(['CHECKSUM_MISMATCH', []]);
  replace(original);
  expect(await look('echo')).toMatchObject({ ok: true });
});

test.each(LOCAL_KINDS)(
  'calls in flight to a %s finish as they began across an update, a setting and disable',
  async (kind) => {
    // With a credential, a script's calls would take turns.
    const manifest =
      kind === 'script' ? { instance: { config: [{ key: 'city', label: 'City', required: false }] } } : {};
    const { host, look, untilHeld, letGo } = await openProbe(kind, { manifest });
    await host.settings.set('demo', 'city', 'Oslo');
    const held = [look('hold')];
    await untilHeld(1);
    await host.plugins.install(await probeSource(kind, { lib: 2, manifest: { ...manifest, version: '1.1.0' } }));
    held.push(look('hold'));
    await untilHeld(2);
    await host.settings.set('demo', 'city', 'Lima');
    held.push(look('hold'));
    await untilHeld(3);
    await host.plugins.disable('demo');
    expect(errorOf(await look('echo')).code).toBe('PLUGIN_DISABLED');
    letGo();
    expect((await Promise.all(held)).map(dataOf)).toMatchObject([
      { lib: 1, city: 'Oslo' },
      { lib: 2, city: 'Oslo' },
      { lib: 2, city: 'Lima' },
    ]);
    await host.plugins.rollback('demo');
    await host.plugins.enable('demo');
    expect(dataOf(await look('hold')).lib).toBe(1);
  },
);

describe('the environment', () => {
  const MERCURY = ['ID', 'VERSION', 'API', 'SETTINGS', 'DATA_DIR'].map((name) => `MERCURY_PLUGIN_${name}`);
  const MOSAEL = ['MOSAEL_PLUGIN', 'MOSAEL_LOCALE'];
  const SCRIPT = ['DATA_DIR', 'OUTPUT_DIR', 'CANCEL_FILE'].map((name) => `MOSAEL_PLUGIN_${name}`);

  test.each([
    ['thread', [...MERCURY, 'TMPDIR', 'TMP', 'TEMP']],
    ['archived module', [...MERCURY, 'TMPDIR', 'TMP', 'TEMP']],
    ['Mercury server', MERCURY],
    ['Mosael server', [...MOSAEL, 'city']],
    ['script', [...MOSAEL, ...SCRIPT, 'CITY', 'PYTHONUTF8', 'PYTHONIOENCODING']],
  ] as const)('of a %s is the documented one and nothing more', async (kind, own) => {
    const env = { ...TEST_ENV, GITHUB_TOKEN: 'private', OPENAI_API_KEY: 'private', API_KEY: 'private', DISPLAY: ':99' };
    const { host, look } = await openProbe(kind, { host: { env } });
    await host.settings.set('demo', 'city', 'Oslo');
    await host.secrets.set('demo', 'API_KEY', 'key');
    const seen = dataOf(await look('env'));
    expect(Object.keys(seen).sort()).toEqual(['PATH', 'HOME', 'LANG', 'API_KEY', ...own].sort());
    expect(seen.API_KEY).toBe('key');
  });
});

test("two hosts on one home see each other's changes and calls, and each has its own process", async () => {
  const { host, home, look } = await openProbe('Mercury server');
  const other = await openHost({ home });
  const [mine, theirs] = await Promise.all([look('start'), other.call('demo__look', { op: 'start' })]);
  expect(dataOf(mine)).not.toEqual(dataOf(theirs));
  await other.host.settings.set('demo', 'city', 'Oslo');
  expect(dataOf(await look('env')).MERCURY_PLUGIN_SETTINGS).toContain('Oslo');
  await expect.poll(() => host.calls.list()).toHaveLength(3);
  await other.host.plugins.disable('demo');
  expect(errorOf(await look('echo')).code).toBe('PLUGIN_DISABLED');
  await expect.poll(() => descendantsOf(process.pid)).toEqual([]);
});

describe('closing', () => {
  const expectNothingLeft = async (home: string) => {
    expect(readdirSync(join(home, 'tmp'))).toEqual([]);
    await expect.poll(() => descendantsOf(process.pid)).toEqual([]);
  };

  test.each(LOCAL_KINDS)('fails the call in flight to a %s, and leaves no process or folder', async (kind) => {
    const { host, home, look, untilHeld } = await openProbe(kind);
    const held = look('hold');
    await untilHeld();
    await host.close();
    expect([errorOf(await held).code, errorOf(await look('echo')).code]).toEqual(['PLUGIN_STOPPED', 'PLUGIN_STOPPED']);
    await expectNothingLeft(home);
    expect(await (await openHost({ home })).host.calls.list()).toMatchObject([{ status: 'failed' }]);
  });

  test.each(['thread', 'archived module', 'Mercury server'] as const)(
    'does not wait for a %s that is still starting',
    async (kind) => {
      const prelude = `
      fs.writeFileSync(process.env.MERCURY_PLUGIN_DATA_DIR + '/starting', '');
      await new Promise((resume) => setTimeout(resume, 600_000));`;
      const { host, home, call } = await openHost();
      await host.plugins.install(await probeSource(kind, { prelude }), { start: false });
      const waiting = call('demo__look', { op: 'echo' });
      await expect.poll(() => existsSync(join(home, 'data/demo/starting'))).toBe(true);
      await host.close();
      expect(errorOf(await waiting).code).toBe('PLUGIN_STOPPED');
      await expectNothingLeft(home);
    },
  );

  test('lets calls finish within the grace', async () => {
    const { host, look, untilHeld, letGo } = await openProbe('Mercury server');
    const held = look('hold');
    await untilHeld();
    const closed = host.close({ graceMs: 50_000 });
    letGo();
    await closed;
    expect(await held).toMatchObject({ ok: true });
  });

  test('leaves no handle, so a program that used every kind ends by itself', async () => {
    const { host, home } = await openHost();
    for (const [index, kind] of KINDS.entries())
      await host.plugins.install(await probeSource(kind, { manifest: { id: `kind${index}` } }), { start: false });
    const { results } = startHostProcess(
      home,
      KINDS.map((_, index) => [`kind${index}__look`, { op: 'echo' }]),
    );
    expect((await results()).map(dataOf)).toEqual(KINDS.map(() => ({ op: 'echo' })));
  });
});

test.each(['archived module', 'Mercury server', 'script'] as const)(
  'a host that is killed leaves no process of a %s, and a row that says so',
  async (kind) => {
    const { host, home, untilHeld } = await openProbe(kind);
    const { child, exited } = startHostProcess(home, [['demo__act', { op: 'hold' }]]);
    await untilHeld();
    const tree = descendantsOf(child.pid!);
    expect(tree).not.toEqual([]);
    expect(await host.calls.list()).toMatchObject([{ status: 'running' }]);
    child.kill('SIGKILL');
    await exited;
    await expect.poll(() => tree.filter((pid) => processes().has(pid))).toEqual([]);
    expect(await host.calls.list()).toMatchObject([
      { status: 'failed', error: { message: expect.stringContaining('unknown') } },
    ]);
  },
);
