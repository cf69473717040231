// Four workers against one, on a tool that only waits. All run on this machine, so the tool must not need its cores.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, findDaemon } from '@plugyard/host-daemon/client';
import { freePort } from '../scripts/free-port.mjs';
import { echoScript, echoServer } from './support/echo-plugins.mjs';
import { alternate, perSecond } from './support/measure.mjs';
import { CLI, folder, hostWith, serve } from './support/setup.mjs';

const WAIT_MS = 200;

export async function run() {
  const port = await freePort();
  const redis = start('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''], { cwd: folder() });
  const queue = `redis://127.0.0.1:${port}`;
  try {
    return [
      await compare('an MCP tool', slowServer(), { queue, slots: 4 }),
      await compare('a Python script', slowScript(), { queue, slots: 1 }),
    ];
  } finally {
    await redis.stop();
  }
}

function slowServer() {
  const late = `const write = process.stdout.write.bind(process.stdout);
    process.stdout.write = (line) => setTimeout(write, ${WAIT_MS}, line);`;
  return withPreamble(echoServer('slow'), 'server.mjs', late);
}

function slowScript() {
  return withPreamble(echoScript('slow'), 'main.py', `import time; time.sleep(${WAIT_MS / 1000})`);
}

function withPreamble(dir, file, code) {
  writeFileSync(join(dir, file), `${code}\n${readFileSync(join(dir, file), 'utf8')}`);
  return dir;
}

async function compare(kind, plugin, { queue, slots }) {
  const clusters = [];
  try {
    for (const workers of [4, 1]) clusters.push(await openCluster(plugin, { queue, slots, workers }));
    const [ours, peer] = clusters.map(({ measure }) => measure);
    return {
      work: `Four workers with ${slots} ${slots === 1 ? 'slot' : 'slots'} each, ${kind} that waits ${WAIT_MS} ms`,
      unit: 'calls/s',
      higherIsBetter: true,
      ...(await alternate({ ours, peer }, { rounds: 5 })),
      peerName: 'one such worker',
      target: 3.5,
    };
  } finally {
    await Promise.all(clusters.map(({ stop }) => stop()));
  }
}

async function openCluster(plugin, { queue, slots, workers: count }) {
  const { host, home } = await hostWith([plugin]);
  await host.plugins.setRemote('slow', true);
  await host.close();
  const daemon = await serve(home, { flags: ['--queue', queue] });
  const api = await connect(await findDaemon(home));
  const { token } = await api.tokens.create('bench', { isWorker: true });
  const workers = Array.from({ length: count }, () =>
    start(process.execPath, [CLI, 'worker', '--queue', queue, '--daemon', daemon.url, '--slots', `${slots}`], {
      env: { ...process.env, PLUGYARD_HOME: folder(), PLUGYARD_TOKEN: token },
    }),
  );
  const call = async () => {
    const result = await api.tools.call('slow__echo', { text: 'hello' }, { role: 'owner' });
    if (!result.ok) throw new Error(result.error.message);
  };
  return {
    measure: async () => {
      for (let tries = 0; (await api.workers.status()).workers.length < count; tries++) {
        if (tries === 300) throw new Error('Not every worker has joined.');
        await sleep(100);
      }
      return perSecond(call, { count: 12 * count * slots, inFlight: 2 * count * slots });
    },
    stop: async () => {
      await Promise.all(workers.map(({ stop }) => stop()));
      await daemon.stop();
    },
  };
}

function start(command, args, options) {
  const child = spawn(command, args, { stdio: 'ignore', ...options });
  const exited = once(child, 'exit');
  return {
    stop: () => {
      child.kill();
      return exited;
    },
  };
}
