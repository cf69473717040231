import type { Launch } from '@plugyard/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ISOLATIONS, launchModule, start, startEvaluator, startLaunch } from './start.ts';

/** Puts the host's timers in the test's hands. The plugin's own stay real. */
function takeHostClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
}

async function untilLogged(seen: { logs: string[] }) {
  while (seen.logs.length === 0) await new Promise(setImmediate);
}

function withMemoryLimit(launch: Launch, memoryLimitMb: number): Launch {
  const { sandbox } = launch;
  return { ...launch, sandbox: { access: sandbox.access, spawn: (spec) => sandbox.spawn(spec), memoryLimitMb } };
}

const SPIN = `console.log('spinning'); for (;;);`;
const crashed = (words: string) => ({
  kind: 'crashed',
  error: { code: 'PLUGIN_CRASHED', message: expect.stringContaining(words) },
});

describe.each(ISOLATIONS)('in a %s', (isolation) => {
  test('errors that no call caught are faults with their place, and the plugin lives on', async () => {
    const { call, seen } = await start(
      `export function activate(ctx) {
        ctx.timers.setTimeout(async () => { throw new Error('one'); }, 0);
        setTimeout(() => { throw new Error('two'); }, 1);
        setTimeout(() => Promise.reject(new Error('three')), 2);
        ctx.tools.register({ name: 'run', execute: () => 'alive' });
      }`,
      { isolation },
    );
    await expect
      .poll(() => seen.faults.map(({ message }) => message).sort())
      .toEqual([
        'An error in a timer at index.mjs:2: one',
        'An uncaught error at index.mjs:3: two',
        'An unhandled rejection at index.mjs:4: three',
      ]);
    expect(await call()).toMatchObject({ text: 'alive' });
  });

  test('process.exit is a crash of that plugin alone', async () => {
    const { value, running } = await startEvaluator({ isolation });
    expect(await value('process.exit(3)')).toMatchObject({ code: 'PLUGIN_CRASHED' });
    expect(await running.ended).toEqual(crashed('exited with code 3'));
  });

  test.each([
    ['objects', 'for (;;) hoard.push(new Array(1e5).fill(1.5))'],
    ['buffers', 'hoard.push(Buffer.alloc(2e8)); await new Promise(() => {})'],
  ])('a plugin that hoards %s ends alone', async (_, hoard) => {
    const { launch } = await launchModule(
      `export const activate = (ctx) =>
        ctx.tools.register({ name: 'run', async execute() { globalThis.hoard = []; ${hoard} } });`,
      { isolation },
    );
    const { call, running } = await startLaunch(withMemoryLimit(launch, 64));
    await call();
    expect(await running.ended).toEqual(crashed('64 MB of memory'));
  });

  test('a busy tool times out at once, and then its plugin is ended', async () => {
    takeHostClock();
    const { run, running, seen } = await startEvaluator({ isolation });
    const result = run(SPIN, { timeoutMs: 60_000 });
    await untilLogged(seen);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(await result).toMatchObject({ error: { code: 'TIMED_OUT' } });
    await vi.advanceTimersByTimeAsync(4000);
    vi.useRealTimers();
    expect(await running.ended).toEqual(crashed('did not respond for 3 s'));
  });
});

test('a thread that takes memory without ever yielding is ended', async () => {
  const { launch } = await startEvaluator();
  const { call, running } = await startLaunch(withMemoryLimit(launch, 64));
  await call({ code: 'globalThis.hoard = Array.from({ length: 300 }, () => Buffer.alloc(1e6, 1)); for (;;);' });
  expect(await running.ended).toEqual(crashed('64 MB of memory'));
});

test('a timeout or a cancel fires the signal, and a plugin that heeds it lives on', async () => {
  takeHostClock();
  const { run, value } = await startEvaluator();
  const wait = `await new Promise(() => (signal.onabort = () => (globalThis.reasons ??= []).push(signal.reason.name)))`;
  const controller = new AbortController();
  const results = Promise.all([run(wait, { timeoutMs: 100 }), run(wait, { signal: controller.signal })]);
  await vi.advanceTimersByTimeAsync(100);
  controller.abort();
  expect(await results).toMatchObject([
    { error: { code: 'TIMED_OUT', hint: expect.stringContaining('timeoutMs') } },
    { error: { code: 'CANCELLED' } },
  ]);
  for (let second = 0; second < 20; second++) {
    expect(await value('return reasons')).toEqual(['TimeoutError', 'AbortError']);
    await vi.advanceTimersByTimeAsync(1000);
  }
});

test('a busy loop in a timer ends the plugin', async () => {
  takeHostClock();
  const { running, seen } = await start(
    `export const activate = (ctx) => ctx.timers.setTimeout(() => { ${SPIN} }, 20);`,
  );
  await untilLogged(seen);
  await vi.advanceTimersByTimeAsync(12_000);
  expect(await running.ended).toEqual(crashed('did not respond for 10 s'));
});

test.each([
  [SPIN, 'Loading index.mjs did not finish in 10 s.'],
  [`export function activate() { ${SPIN} }`, '`activate` did not finish in 15 s.'],
])('a busy loop at the start fails it: %s', async (source, message) => {
  const { launch, seen } = await launchModule(source);
  takeHostClock();
  const outcome = startLaunch(launch).catch((error) => error.toJSON());
  await untilLogged(seen);
  await vi.advanceTimersByTimeAsync(20_000);
  expect(await outcome).toMatchObject({ code: 'START_FAILED', message });
});

test('a busy loop in deactivate does not hold up the stop', async () => {
  takeHostClock();
  const { running, seen } = await start(`export function activate() {} export function deactivate() { ${SPIN} }`);
  const stopped = running.stop();
  await untilLogged(seen);
  await vi.advanceTimersByTimeAsync(12_000);
  await stopped;
  expect(await running.ended).toEqual({ kind: 'stopped' });
  expect(seen.findings).toMatchObject([{ rule: 'cleanup-failed' }]);
});

test("stray messages on the host's channel are faults, and harm nothing", async () => {
  const { value, seen } = await startEvaluator();
  const offer = JSON.stringify({ type: 'notice', method: 'offer', params: { tools: [7], commands: [] } });
  const alive = await value(`
    const { parentPort } = await import('node:worker_threads');
    for (const message of [{}, 'text', 'null', '{"id":1}', '${offer}']) parentPort.postMessage(message);
    return 'alive';`);
  expect(alive).toBe('alive');
  expect(seen.faults.map(({ code }) => code)).toEqual(Array(5).fill('REPLY_INVALID'));
});
