// What the mixed calls run on: a host with plugins of every kind, the servers that they use, and a gateway with clients.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { createGateway } from '@plugyard/mcp-gateway';
import { echoModule, echoScript, echoServer } from '../../support/echo-plugins.mjs';
import { KEY, keyedApi, keyedModule } from '../../support/keyed-api.mjs';
import { protectedServer } from '../../support/protected-server.mjs';
import { hostWith, KEEPS_CONNECTIONS } from '../../support/setup.mjs';
import { localServer } from '../../support/sized-servers.mjs';

export const AGENT = { role: 'agent', name: 'soak' };

/** The `steady` ones are left alone, the `changing` ones are updated and set, and the `ailing` ones killed and hung. */
const ECHO_PLUGINS = {
  'steady-module': echoModule,
  'steady-server': echoServer,
  'steady-script': echoScript,
  'changing-module': echoModule,
  'changing-server': echoServer,
  'changing-script': echoScript,
  'ailing-module': echoModule,
  'ailing-server': echoServer,
};

/** It fails unless it holds a placeholder, and the API gets the key all the same. */
const keyedEcho = (url) => `
  export const activate = (ctx) => ctx.tools.register({ name: 'echo', async execute({ text }) {
    const held = ctx.secrets.get('API_KEY');
    if (held === '${KEY}') throw new Error('The plugin holds the key.');
    const response = await fetch('${url}' + text, { headers: { authorization: 'Bearer ' + held } });
    if (!response.ok) throw new Error('The API answered ' + response.status);
    return (await response.json()).path;
  } });`;

export async function openRig() {
  const api = await keyedApi();
  const remote = await protectedServer({}, { seconds: 4, uses: 200 });
  const dirs = Object.fromEntries(Object.entries(ECHO_PLUGINS).map(([id, make]) => [id, make(id)]));
  const keyed = keyedModule('keyed', ['echo'], keyedEcho(api.url));
  const { host, home } = await hostWith([...Object.values(dirs), keyed], { env: api.env });
  await api.admit(host, 'keyed', { isBound: true });
  await host.plugins.add({ id: 'added', ...localServer({ tools: 30, resources: 30, prompts: 3 }) });
  await host.plugins.add({ id: 'remote', url: remote.url });
  await signIn(host, 'remote');
  for (const id of ['added', 'remote']) await host.tools.setMatching(id, 'allow');
  await host.start();
  const gateway = await openGateway(host);
  const close = async () => {
    await gateway.close();
    await host.close();
    await Promise.all([api.stop(), remote.stop()]);
  };
  return { host, home, dirs, clients: gateway.clients, tokens: remote.counts, close };
}

async function signIn(host, id) {
  const { url } = await host.oauth.begin(id, { clientId: 'soak' });
  const { headers } = await fetch(url, { redirect: 'manual' });
  assert.equal((await host.oauth.finish(headers.get('location'))).problem, undefined);
}

/** One client gets all tools, and the other searches them. */
async function openGateway(host) {
  const gateway = createGateway({ host, serverInfo: { name: 'soak', version: '1.0.0' } });
  const server = createServer(KEEPS_CONNECTIONS, (request, response) =>
    gateway.handle(request, response, { id: 'soak', caller: AGENT }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const connect = async (tools) => {
    const client = new Client({ name: 'soak', version: '1.0.0' });
    const url = new URL(`http://127.0.0.1:${server.address().port}/mcp?tools=${tools}`);
    await client.connect(new StreamableHTTPClientTransport(url));
    return client;
  };
  const clients = { all: await connect('all'), search: await connect('search') };
  const close = async () => {
    for (const client of Object.values(clients)) await client.close();
    await gateway.close();
    await server[Symbol.asyncDispose]();
  };
  return { clients, close };
}
