// 21 real servers behind `plugyard mcp`, beside a client that starts them itself, and beside mcp-hub.
import { spawn } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { nodeOnLoopbackOnly } from '../scripts/loopback-only.mjs';
import { sseClient, stdioClient } from './support/mcp-client.mjs';
import { alternate, besideBest, execute } from './support/measure.mjs';
import { kill, pssMegabytes, treeOf } from './support/processes.mjs';
import { HOME, installServers, pinnedCommands, SERVERS } from './support/real-servers.mjs';
import { CLI, folder, installPeer, plugyard } from './support/setup.mjs';

const SELF = fileURLToPath(import.meta.url);
const IDLE_MINUTES = 1;
const HUB_PORT = 8001;

export async function run() {
  await installServers();
  await plugyard(HOME, 'config', 'set', 'idleMinutes', String(IDLE_MINUTES));
  return JSON.parse(await execute(...nodeOnLoopbackOnly(SELF, await installPeer('mcp-hub', '4.2'))));
}

if (process.argv[1] === SELF) console.log(JSON.stringify(await compare(process.argv[2])));

/** A side starts, and gives its `tools` as `ID__name`, its `pids`, and the functions `call`, `leave` and `stop`. */
async function compare(mcpHub) {
  const commands = await pinnedCommands();
  const { token } = JSON.parse(await plugyard(HOME, 'tokens', 'create', 'bench', '--asks-itself', '--json'));
  const sides = {
    ours: startOurs.bind(null, ownNode(), token),
    'starting them directly': startDirectly.bind(null, ownNode(), commands),
    'mcp-hub': startHub.bind(null, ownNode(), commands, mcpHub),
  };
  try {
    return [...(await launches(sides)), await afterIdling(sides), await definitions(sides.ours)];
  } finally {
    await plugyard(HOME, 'stop');
    await plugyard(HOME, 'tokens', 'revoke', 'bench');
  }
}

async function launches(sides) {
  const launch = (start) => async () => {
    const began = performance.now();
    const side = await start();
    const ms = performance.now() - began;
    const megabytes = pssMegabytes(side.pids());
    await side.stop();
    const missing = SERVERS.find(({ id }) => !side.tools.some(({ name }) => name.startsWith(`${id}__`)));
    if (missing) throw new Error(`A side listed no tool of ${missing.spec}.`);
    return { ms, megabytes };
  };
  const runs = await alternate(mapValues(sides, launch), { rounds: 5 });
  const only = (figure) => mapValues(runs, (each) => each.map((one) => one[figure]));
  return [
    besideBest(`${SERVERS.length} servers, from launch to the full tool list`, only('ms'), { unit: 'ms', target: 25 }),
    besideBest('The memory of all processes then', only('megabytes'), { unit: 'MB', target: 14 }),
  ];
}

/** The sides wait together. A client that starts servers itself cannot leave without ending them, so that one stays. */
async function afterIdling(sides) {
  const started = {};
  try {
    for (const [name, start] of Object.entries(sides)) {
      const side = (started[name] = await start());
      for (const { id, call } of SERVERS) await side.call(id, ...call);
      if (side.pids().length < SERVERS.length) throw new Error(`Not every server is running for ${name}.`);
      await side.leave();
    }
    await sleep(IDLE_MINUTES * 60_000 + 5000);
    const memory = mapValues(started, (side) => [pssMegabytes(side.pids())]);
    return besideBest('Their memory after a call to each, and the idle time', memory, { unit: 'MB', target: 10 });
  } finally {
    for (const side of Object.values(started)) await side.stop();
  }
}

async function definitions(start) {
  const kilobytes = async (mode) => {
    const { tools, stop } = await start('--tools', mode);
    await stop();
    return [Buffer.byteLength(JSON.stringify(tools)) / 1000];
  };
  const [ours, peer] = [await kilobytes('search'), await kilobytes('all')];
  return { work: 'Their definitions, in search mode', unit: 'kB', ours, peer, peerName: 'the full list', limit: 6 };
}

async function startOurs(node, token, ...flags) {
  const env = { ...process.env, PLUGYARD_HOME: HOME, PLUGYARD_TOKEN: token };
  const client = await stdioClient(node, [CLI, 'mcp', ...flags], { env });
  return {
    tools: await client.list('tools'),
    pids: () => treeOf([client.pid, JSON.parse(readFileSync(join(HOME, 'daemon.json'), 'utf8')).pid]),
    call: callByFullName(client),
    leave: client.close,
    stop: () => client.close().then(() => plugyard(HOME, 'stop')),
  };
}

async function startDirectly(node, commands) {
  const cwd = folder();
  const started = await Promise.all(
    Object.entries(commands).map(async ([id, { args, env }]) => {
      const client = await stdioClient(node, args, { cwd, env: { ...env, HOME: cwd, PATH: process.env.PATH } });
      const tools = (await client.list('tools')).map((tool) => ({ ...tool, name: `${id}__${tool.name}` }));
      return { id, client, tools };
    }),
  );
  const pids = () => treeOf(started.map(({ client }) => client.pid));
  return {
    tools: started.flatMap(({ tools }) => tools),
    pids,
    call: (id, name, input = {}) =>
      started.find((server) => server.id === id).client.exchange('tools/call', { name, arguments: input }),
    leave() {},
    stop: () => kill(pids()),
  };
}

async function startHub(node, commands, mcpHub) {
  const cwd = folder({ 'hub.json': { mcpServers: mapValues(commands, (command) => ({ command: node, ...command })) } });
  const hub = spawn(node, [join(mcpHub, 'dist/cli.js'), '--port', HUB_PORT, '--config', 'hub.json'], {
    cwd,
    env: { HOME: cwd, PATH: process.env.PATH },
    stdio: 'ignore',
  });
  const url = `http://127.0.0.1:${HUB_PORT}`;
  const isReady = async () => (await (await fetch(`${url}/api/health`)).json()).state === 'ready';
  while (!(await isReady().catch(() => false))) {
    if (hub.exitCode !== null) throw new Error(`mcp-hub exited with ${hub.exitCode}.`);
    await sleep(200);
  }
  const client = await sseClient(`${url}/mcp`);
  const pids = () => treeOf([hub.pid]);
  return {
    tools: await client.list('tools'),
    pids,
    call: callByFullName(client),
    leave: client.close,
    stop: () => (client.close(), kill(pids())),
  };
}

/** With no network many calls end in the server's error, which has woken it all the same. */
function callByFullName(client) {
  return (id, name, input = {}) => client.exchange('tools/call', { name: `${id}__${name}`, arguments: input });
}

/** With a copy of its own, a side shares no page of Node with the benchmark or another side, which would lower its PSS. */
function ownNode() {
  const copy = join(folder(), 'node');
  copyFileSync(process.execPath, copy);
  return copy;
}

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}
