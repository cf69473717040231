import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Caller } from '@plugyard/core';
import { Redis } from 'ioredis';
import { expect, onTestFinished } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { type Files, tempDir } from '../../../test/support/files.ts';
import { freePort } from '../../../test/support/loopback.ts';

export const REDIS_PASSWORD = 'the-redis-p@ssword';
export const { version: VERSION } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'));

/** A real Redis that saves nothing, so that a restart loses every ticket. */
export async function startRedis({ isClustered = false } = {}) {
  const [port, dir] = [await freePort(), tempDir()];
  const url = `redis://:${encodeURIComponent(REDIS_PASSWORD)}@127.0.0.1:${port}`;
  let kill = async () => {};
  async function start() {
    const flags = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--requirepass', REDIS_PASSWORD];
    if (isClustered) flags.push('--cluster-enabled', 'yes', '--cluster-port', `${await freePort()}`);
    const child = spawn('redis-server', flags, { cwd: dir });
    const exited = once(child, 'exit');
    kill = async () => {
      child.kill('SIGKILL');
      await exited;
    };
    for await (const line of createInterface(child.stdout))
      if (line.includes('Ready to accept connections')) return void child.stdout.resume();
    throw new Error('redis-server ended before it listened.');
  }
  onTestFinished(() => kill());
  await start();
  function connect() {
    const client = new Redis(url, { maxRetriesPerRequest: null });
    onTestFinished(() => client.disconnect());
    return client;
  }
  if (isClustered) {
    const client = connect();
    await client.call('cluster', 'addslotsrange', 0, 16_383);
    await expect.poll(() => client.call('cluster', 'info')).toContain('cluster_state:ok');
  }
  return { url, start, kill: () => kill(), connect };
}

/** A daemon in this process with a queue, and workers that are processes of the built CLI with homes of their own. */
export async function openCluster({ workers: count = 1, slots = 2, patienceMs = 50_000, isClustered = false } = {}) {
  const redis = await startRedis({ isClustered });
  const daemon = await openDaemon({ version: VERSION, queue: { url: redis.url, patienceMs } });
  const { api } = daemon;
  const { token } = await api.tokens.create('rack', { isWorker: true });
  const names = async () => (await api.workers.status()).workers.map(({ name }) => name);

  async function addWorker(env: Record<string, string> = {}) {
    const cli = openCli({ ...env, PLUGYARD_TOKEN: token });
    const child = cli.start(['worker', '--queue', redis.url, '--daemon', daemon.url, '--slots', `${slots}`]);
    const exited = once(child, 'exit').then(([code]) => code as number | null);
    const worker = { child, exited, home: cli.home, log: '', name: expect.stringMatching(`:${child.pid}$`) };
    child.stderr.on('data', (chunk) => (worker.log += chunk));
    onTestFinished(async () => {
      child.kill('SIGKILL');
      await exited;
    });
    await expect.poll(names).toContainEqual(worker.name);
    return worker;
  }

  const workers = await Promise.all(Array.from({ length: count }, () => addWorker()));
  return {
    ...daemon,
    redis,
    workers,
    workerToken: token,
    addWorker,
    installRemote: async (source: string | Files) => {
      const { id } = await api.plugins.install(typeof source === 'string' ? source : tempDir(source));
      await api.plugins.setRemote(id, true);
      return id;
    },
    call: (name: string, input: object = {}, caller: Partial<Caller> = {}) =>
      api.tools.call(name, input, { role: 'owner', ...caller }),
    busyWorker: async () => {
      const { name } = (await api.workers.status()).workers.find(({ running }) => running > 0) ?? {};
      const worker = workers.find(({ child }) => name?.endsWith(`:${child.pid}`));
      if (!worker) throw new Error('No worker is busy.');
      return worker;
    },
  };
}
