import { expect, test } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { OWNER } from '../../../test/support/host.ts';
import { type Kind, openProbe } from './probe-plugins.ts';
import { dataOf } from './sample-plugins.ts';

const MINUTE = 60_000;

async function openUsed(kind: Kind = 'Mercury server') {
  const clock = fakeClock();
  const probe = await openProbe(kind, { host: { clock } });
  const first = dataOf(await probe.look('start'));
  const statusAfter = (ms: number) => (clock.advance(ms), probe.status());
  return { ...probe, first, statusAfter };
}

test('a server is stopped ten minutes after its last call, keeps its tools, and starts at the next', async () => {
  const { host, look, first, statusAfter, status } = await openUsed();
  await statusAfter(9 * MINUTE);
  await look('echo');
  expect([await statusAfter(10 * MINUTE - 1), await statusAfter(1)]).toEqual(['running', 'ready']);
  expect([(await host.tools.list()).length, await status()]).toEqual([2, 'ready']);
  expect(dataOf(await look('start'))).not.toEqual(first);
});

test("a plugin's limit outranks the home's, and changing this one restarts nothing", async () => {
  const { host, look, first, statusAfter, info } = await openUsed();
  const idle = async () => (await info()).limits.find(({ key }) => key === 'idleMinutes');
  expect(await idle()).toMatchObject({ value: 10, source: 'default' });
  await host.config.set('idleMinutes', 2);
  await host.plugins.setLimit('demo', 'idleMinutes', '0');
  expect([await idle(), await statusAfter(600 * MINUTE)]).toMatchObject([{ value: 0, source: 'instance' }, 'running']);
  expect(dataOf(await look('start'))).toEqual(first);
  await host.plugins.setLimit('demo', 'idleMinutes', '');
  expect([await idle(), await statusAfter(2 * MINUTE)]).toMatchObject([{ value: 2, source: 'home' }, 'ready']);

  for (const [key, value] of [
    ['idleMinutes', -1],
    ['idleMinutes', 0.5],
    ['idleMinutes', 'soon'],
    ['memoryLimitMb', 1],
  ] as const)
    await expect(host.plugins.setLimit('demo', key, value)).rejects.toMatchObject({ code: 'SETTING_INVALID' });
  await expect(host.plugins.setLimit('demo', 'model', 1)).rejects.toThrow('model');
});

test('a call in flight, a connected client and a port each keep a server', async () => {
  const { host, look, statusAfter, untilHeld, letGo, info } = await openUsed();
  const held = look('hold');
  await untilHeld();
  expect(await statusAfter(60 * MINUTE)).toBe('running');
  letGo();
  await held;

  let isConnected = true;
  await host.tools.call('demo__look', { op: 'echo' }, { ...OWNER, presence: { isConnected: () => isConnected } });
  expect(await statusAfter(60 * MINUTE)).toBe('running');
  isConnected = false;
  expect(await statusAfter(10 * MINUTE)).toBe('ready');

  await look('listen', { port: 0 });
  await expect.poll(async () => (await info()).ports).toHaveLength(1);
  expect(await statusAfter(60 * MINUTE)).toBe('running');
});

test('a subscription keeps a server, until it is given up', async () => {
  const prelude = `const print = console.log;
    console.log = (line) => print(line.replace('"capabilities":{', '"capabilities":{"resources":{"subscribe":true},'));`;
  const clock = fakeClock();
  const { host, status } = await openProbe('Mosael server', { prelude, host: { clock } });
  const statusLater = () => (clock.advance(60 * MINUTE), status());
  const stop = new AbortController();
  await host.watchResource('demo', 'note://today', () => {}, { ...OWNER, signal: stop.signal });
  expect(await statusLater()).toBe('running');
  stop.abort();
  await expect.poll(statusLater).toBe('ready');
});

test('a module, which may have timers, is never stopped', async () => {
  expect(await (await openUsed('thread')).statusAfter(60 * MINUTE)).toBe('running');
});

test('a server that exits with 0 between calls starts at the next one, and has never crashed', async () => {
  const prelude = `setInterval(() => {
    const go = process.env.MERCURY_PLUGIN_DATA_DIR + '/go';
    if (fs.existsSync(go)) fs.rmSync(go), process.exit(0);
  }, 10);`;
  const clock = fakeClock();
  const { look, letGo, status } = await openProbe('Mercury server', { prelude, host: { clock } });
  for (let round = 1; round <= 7; round++) {
    expect(await look('echo')).toMatchObject({ ok: true });
    letGo();
    await expect.poll(status).toBe('ready');
  }
  expect(clock.pending()).toEqual([]);
});
