import type { ToolResult } from '@plugyard/core';
import { describe, expect, test } from 'vitest';
import { openDaemon } from '../../../test/support/daemon.ts';
import { lacks } from '../../../test/support/programs.ts';
import { openCluster, VERSION } from './cluster.ts';
import { script, withClerk } from './plugins.ts';

const UNKNOWN = { error: { code: 'PLUGIN_STOPPED', message: expect.stringContaining('outcome unknown') } };
const notRun = (cause: string) => ({ error: { code: 'NO_WORKER', message: expect.stringContaining(cause) } });

describe.skipIf(lacks('redis-server'))('when things fail', () => {
  test('of 1,000 calls with a worker killed and Redis restarted, each gets one answer and none writes twice', async () => {
    const cluster = await openCluster({ workers: 3, slots: 4 });
    const { runs, call, hold } = await withClerk(cluster);
    const toolOf = (index: number) => (index % 2 ? 'write' : 'read');
    const results: ToolResult[] = [];
    const indexes = Array(1000).keys();
    const lanes = Array.from({ length: 24 }, async () => {
      for (const index of indexes) results[index] = await call(toolOf(index), `${index}`);
    });
    const keysFrom = (first: number) => Array.from({ length: 12 }, (_, offset) => `${first + offset}`);
    const [pastKill, pastRestart] = [hold(...keysFrom(300)), hold(...keysFrom(600))];
    const fillEverySlot = (first: number, slots: number) =>
      expect.poll(() => keysFrom(first).filter((key) => runs.has(key)).length, { timeout: 50_000 }).toBe(slots);

    await fillEverySlot(300, 12);
    const victim = await cluster.busyWorker();
    victim.child.kill('SIGKILL');
    await expect.poll(async () => (await cluster.api.workers.status()).workers).toHaveLength(2);
    pastKill();
    await fillEverySlot(600, 8);
    await cluster.redis.kill();
    pastRestart();
    await cluster.redis.start();
    await Promise.all(lanes);

    const lost = results.flatMap((result, index) => (result.ok ? [] : [index]));
    const repeated = [...runs].flatMap(([key, count]) => (count > 1 ? [Number(key)] : []));
    expect(results.filter((result, index) => result.ok && result.text === `${index}`)).toHaveLength(1000 - lost.length);
    for (const index of lost) expect([toolOf(index), results[index]]).toMatchObject(['write', UNKNOWN]);
    expect(repeated.filter((index) => toolOf(index) === 'write')).toEqual([]);
    expect([runs.size, lost.length + repeated.length]).toEqual([1000, 4]);
    const logged = await cluster.api.calls.list({ limit: 1000 });
    expect(logged.filter(({ status }) => status === 'succeeded')).toHaveLength(1000 - lost.length);
  }, 180_000);

  test('a dead worker costs a writing call its answer, and a read-only call nothing', async () => {
    const cluster = await openCluster();
    const { runs, call, hold } = await withClerk(cluster);
    const release = hold('r', 'w');
    const [read, write] = [call('read', 'r'), call('write', 'w')];
    await expect.poll(() => runs.size).toBe(2);
    cluster.workers[0]?.child.kill('SIGKILL');
    expect(await write).toMatchObject(UNKNOWN);
    release();
    await cluster.addWorker();
    expect(await read).toMatchObject({ ok: true, text: 'r' });
    expect(Object.fromEntries(runs)).toEqual({ r: 2, w: 1 });
  });

  test('with no worker or no Redis a call says which, and work resumes by itself', async () => {
    const { installRemote, call, addWorker, redis, api, logLines } = await openCluster({
      workers: 0,
      patienceMs: 1000,
    });
    await installRemote(script());
    const worksAgain = () => expect.poll(() => call('demo__write')).toMatchObject({ ok: true });
    expect(await call('demo__write')).toMatchObject(notRun('no worker is there'));
    const worker = await addWorker();
    await worksAgain();

    await redis.kill();
    const refused = await call('demo__write');
    expect(refused).toMatchObject(
      notRun(`the queue at redis://127.0.0.1:${new URL(redis.url).port} cannot be reached`),
    );
    const checkup = await api.doctor();
    expect(checkup.checks).toContainEqual(expect.objectContaining({ name: 'queue', status: 'failed' }));
    await redis.start();
    await worksAgain();
    expect(JSON.stringify([refused, checkup, logLines, worker.log])).not.toContain('the-redis');
  });

  test('on SIGTERM a worker finishes its call, takes no other and exits', async () => {
    const cluster = await openCluster();
    const { runs, call, hold } = await withClerk(cluster);
    const release = hold('first');
    const first = call('write', 'first');
    await expect.poll(() => runs.size).toBe(1);
    const worker = await cluster.busyWorker();
    worker.child.kill('SIGTERM');
    await expect.poll(() => cluster.api.workers.status()).toMatchObject({ workers: [{ isDraining: true }] });
    const second = call('write', 'second');
    await expect.poll(() => cluster.api.workers.status()).toMatchObject({ queue: { depth: 1 } });
    release();
    expect([await first, await worker.exited, runs.size]).toMatchObject([{ ok: true }, 0, 1]);
    await cluster.addWorker();
    expect(await second).toMatchObject({ ok: true });
  });

  test('a worker drains while Redis is away, whether or not it ever reached it', async () => {
    const { workers, redis, installRemote, call, addWorker } = await openCluster();
    await installRemote(script());
    await call('demo__read');
    await redis.kill();
    workers.push(await addWorker());
    for (const { child } of workers) child.kill('SIGTERM');
    expect(await Promise.all(workers.map(({ exited }) => exited))).toEqual([0, 0]);
  });

  test('a worker comes back to a daemon that has restarted', async () => {
    const { daemon, home, url, redis, installRemote } = await openCluster();
    await installRemote(script());
    await daemon.close();
    const queue = { url: redis.url, patienceMs: 50_000 };
    const { api } = await openDaemon({ home, port: Number(new URL(url).port), version: VERSION, queue });
    await expect.poll(() => api.tools.call('demo__read', {}, { role: 'owner' })).toMatchObject({ ok: true });
  });

  test('when the plugin is removed, each call says whether it had begun', async () => {
    const cluster = await openCluster({ slots: 1 });
    const { runs, call, hold } = await withClerk(cluster);
    hold('running');
    const running = call('write', 'running');
    await expect.poll(() => runs.size).toBe(1);
    const waiting = call('write', 'waiting');
    await expect.poll(() => cluster.api.workers.status()).toMatchObject({ queue: { depth: 1 } });
    await cluster.api.plugins.uninstall('clerk');
    const stopped = (words: string) => ({ error: { code: 'PLUGIN_STOPPED', message: expect.stringContaining(words) } });
    expect([await running, await waiting]).toMatchObject([stopped('while a worker ran'), stopped('Not run')]);
  });

  test('a server that crashes on a worker fails that call, and is started again for the next', async () => {
    const cluster = await openCluster();
    const { call } = await withClerk(cluster);
    expect(await cluster.call('clerk__write', { url: 'die' })).toMatchObject({ error: { code: 'PLUGIN_CRASHED' } });
    await expect.poll(() => call('read', 'next')).toMatchObject({ ok: true });
  });
});
