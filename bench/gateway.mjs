// The gateway beside two stdio-to-HTTP proxies, with the same server behind each and the same client before each.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { nodeOnLoopbackOnly } from '../scripts/loopback-only.mjs';
import { echoScript, mercuryManifest } from './support/echo-plugins.mjs';
import { alternate, besideBest, execute, milliseconds, perSecond } from './support/measure.mjs';
import { besideColdPython } from './support/cold-python.mjs';
import { folder, hostWith, installPeer, plugyard, serve } from './support/setup.mjs';

const SELF = fileURLToPath(import.meta.url);
const REVISION = '2025-11-25';
const IMAGE_BYTES = 4_000_000;

const SERVER = `
  import { randomBytes } from 'node:crypto';
  import { createInterface } from 'node:readline';
  const png = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), randomBytes(${IMAGE_BYTES - 8})]);
  const image = JSON.stringify({ content: [{ type: 'image', mimeType: 'image/png', data: png.toString('base64') }] });
  const inputSchema = { type: 'object', properties: { text: { type: 'string' } } };
  const methods = {
    initialize: ({ protocolVersion }) => JSON.stringify({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'echo', version: '1.0.0' } }),
    'tools/list': () => JSON.stringify({ tools: ['echo', 'image'].map((name) => ({ name, inputSchema })) }),
    'tools/call': (params) => params.name === 'image' ? image : JSON.stringify({ content: [{ type: 'text', text: params.arguments.text }] }),
  };
  createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (id !== undefined) process.stdout.write('{"jsonrpc":"2.0","id":' + JSON.stringify(id) + ',"result":' + (methods[method]?.(params) ?? '{}') + '}\\n');
  });`;

/** supergateway listens on every interface, so all sides run where there is only loopback. */
export async function run() {
  const peers = [await installPeer('mcp-proxy', '6.11.8'), await installPeer('supergateway', '4.0.0')];
  return JSON.parse(await execute(...nodeOnLoopbackOnly(SELF, ...peers)));
}

if (process.argv[1] === SELF) console.log(JSON.stringify(await compare(process.argv[2], process.argv[3])));

async function compare(mcpProxy, supergateway) {
  const tools = ['echo', 'image'].map((name) => ({ name, description: 'For the benchmark.', readOnly: true }));
  const server = { command: 'node', args: ['server.mjs'] };
  const plugin = folder({
    'mercury-plugin.json': mercuryManifest('server', { kind: 'out-of-process', server, contributes: { tools } }),
    'server.mjs': SERVER,
  });
  const sides = {};
  let rows;
  try {
    sides.ours = await startOurs(plugin, 'server__');
    // Each peer has its fastest settings: one lasting server, no log and no replay buffer.
    const proxyFlags = '--host 127.0.0.1 --server stream --no-eventStore -- node server.mjs'.split(' ');
    sides['mcp-proxy'] = await startPeer(join(mcpProxy, 'dist/bin/mcp-proxy.mjs'), 8001, proxyFlags, plugin);
    const gatewayFlags = '--outputTransport streamableHttp --stateful --logLevel none'.split(' ');
    gatewayFlags.push('--stdio', 'exec node server.mjs');
    sides.supergateway = await startPeer(join(supergateway, 'dist/index.js'), 8002, gatewayFlags, plugin);
    rows = await measure(sides);
  } finally {
    await Promise.all(Object.values(sides).map((side) => side.stop()));
  }
  return [...rows, await scriptCall()];
}

async function scriptCall() {
  const script = echoScript();
  const { call, stop } = await startOurs(script, 'script__');
  const echo = async (input) => check((await call('echo', input)).text.includes(input.text));
  const goal = { pauseMs: 150, target: 3 };
  return besideColdPython('Gateway, Python script, with a pause between calls', echo, script, goal).finally(stop);
}

async function measure(sides) {
  const onEach = (figure, options) =>
    alternate(Object.fromEntries(Object.entries(sides).map(([name, side]) => [name, () => figure(side)])), options);
  const echo = async ({ call }) => check((await call('echo', { text: 'hello' }))?.text === 'hello');
  const image = async ({ call }) => check(Buffer.byteLength((await call('image', {})).data, 'base64') === IMAGE_BYTES);
  const rates = (load) => onEach((side) => perSecond(() => echo(side), load), { rounds: 15, warmUps: 2 });
  const many = await rates({ count: 3000, inFlight: 32 });
  const one = await rates({ count: 1000, inFlight: 1 });
  const images = await onEach((side) => milliseconds(() => image(side)), { rounds: 61 });
  // One reading would say more about when the collector last ran than about the side, so the load goes on between readings.
  const afterMoreLoad = async (side) => {
    await perSecond(() => echo(side), { count: 300, inFlight: 32 });
    await image(side);
    return residentMegabytes(side.pid);
  };
  const memory = await onEach(afterMoreLoad, { rounds: 7, warmUps: 0 });
  return [
    besideBest('Gateway, 32 calls in flight', many, { unit: 'calls/s', higherIsBetter: true, target: 3.5 }),
    besideBest('Gateway, one call at a time', one, { unit: 'calls/s', higherIsBetter: true, target: 2 }),
    besideBest('Gateway, a 4 MB image', images, { unit: 'ms', higherIsBetter: false, target: 5 }),
    besideBest("Daemon's memory after that load", memory, {
      unit: 'MB',
      higherIsBetter: false,
      target: 1 / 0.75,
      atMost: 0.75,
    }),
  ];
}

async function startOurs(plugin, prefix) {
  const { host, home } = await hostWith([plugin]);
  await host.close();
  const { token } = JSON.parse(await plugyard(home, 'tokens', 'create', 'bench', '--json'));
  const { mcp, pid, stop } = await serve(home);
  return { pid, stop, call: await connect(mcp, { authorization: `Bearer ${token}` }, prefix) };
}

async function startPeer(entry, port, flags, cwd) {
  const child = spawn(process.execPath, [entry, '--port', port, ...flags], {
    cwd,
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  const exited = once(child, 'exit');
  const stop = () => (child.kill('SIGKILL'), exited);
  for (let triesLeft = 200; ; triesLeft--) {
    try {
      return { pid: child.pid, stop, call: await connect(`http://127.0.0.1:${port}/mcp`, {}, '') };
    } catch (error) {
      if (error.code !== 'ECONNREFUSED' || triesLeft === 0) throw (await stop(), error);
      await sleep(50);
    }
  }
}

/** A client that does the least that it can, since it shares the machine. A call gives the last block of its result. */
async function connect(url, authorization, prefix) {
  const agent = new Agent({ keepAlive: true, timeout: 60_000 });
  const { hostname: host, port, pathname: path } = new URL(url);
  const headers = {
    ...authorization,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const post = (message) =>
    new Promise((resolve, reject) => {
      const outgoing = request({ host, port, path, agent, headers, method: 'POST' }, (response) => {
        const chunks = [];
        response.on('data', (chunk) => chunks.push(chunk));
        response.on('end', () => resolve({ headers: response.headers, body: Buffer.concat(chunks).toString() }));
      });
      outgoing.on('error', reject).end(JSON.stringify({ jsonrpc: '2.0', ...message }));
    });
  const params = { protocolVersion: REVISION, capabilities: {}, clientInfo: { name: 'bench', version: '1.0.0' } };
  let id = 1;
  headers['mcp-session-id'] = (await post({ id, method: 'initialize', params })).headers['mcp-session-id'];
  headers['mcp-protocol-version'] = REVISION;
  await post({ method: 'notifications/initialized' });
  return async (name, input) => {
    const { body } = await post({ id: ++id, method: 'tools/call', params: { name: prefix + name, arguments: input } });
    // The one JSON object is either the whole body or the data of an event.
    return JSON.parse(body.slice(body.indexOf('{'))).result?.content.at(-1);
  };
}

function residentMegabytes(pid) {
  return (Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) * 1024) / 1e6;
}

function check(isRight) {
  if (!isRight) throw new Error('A side gave a wrong answer.');
}
