// Each feature of added servers through each interface that has it, at a usual size and at ten times that.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { createHost } from '@plugyard/host';
import { connect } from '@plugyard/host-daemon/client';
import { stdioClient } from './support/mcp-client.mjs';
import { alternate, milliseconds } from './support/measure.mjs';
import { protectedServer } from './support/protected-server.mjs';
import { CLI, folder, plugyard, serve } from './support/setup.mjs';
import { localServer } from './support/sized-servers.mjs';

const TOKEN = 'the-bench-token';
const OWNER = { role: 'owner' };

/** Each opens a home, and gives the handle that a feature's function of that `form` takes. The CLI has no daemon. */
const INTERFACES = {
  library: {
    form: 'api',
    open: async (home) => {
      const host = await createHost({ home });
      return { handle: host, close: () => host.close() };
    },
  },
  HTTP: {
    form: 'api',
    open: async (home) => {
      const { url, stop } = await serve(home, { env: { PLUGYARD_TOKEN: TOKEN } });
      return { handle: await connect({ url, token: TOKEN }), close: stop };
    },
  },
  CLI: { form: 'cli', open: (home) => ({ handle: (...args) => plugyard(home, ...args), close: () => {} }) },
  MCP: {
    form: 'mcp',
    open: async (home) => {
      const { stop } = await serve(home);
      const client = await stdioClient(process.execPath, [CLI, 'mcp'], {
        env: { ...process.env, PLUGYARD_HOME: home },
      });
      return { handle: client, close: () => client.close().then(() => stop()) };
    },
  },
};

/** These fill an empty home, so each run gets a new one. The names give the larger size. */
const INSTALLS = {
  '`add` of a server with 1,000 tools': {
    api: async (api, { server }) => isReady(await api.plugins.add({ id: 'one', ...server })),
    cli: (cli, { server }) => cli('add', 'one', '--yes', '--', server.command, ...server.args),
  },
  '`import` of 30 servers': {
    async api(api, { settings }) {
      const { servers } = await api.imports.preview({ from: settings });
      for (const { preview } of servers) isReady(await api.plugins.install({ ticket: preview.ticket }));
    },
    cli: (cli, { settings }) => cli('import', settings, '--yes'),
  },
  '`apply` of 30 servers': {
    async api(api, { inventory }) {
      for (const { id, preview } of await api.inventory.preview(inventory))
        isReady(await api.inventory.apply(inventory, id, { ticket: preview.ticket }));
    },
    cli: (cli, { inventory }) => cli('apply', join(folder({ 'plugins.json': inventory }), 'plugins.json'), '--yes'),
  },
};

const USES = {
  '`backup` of 10,000 tools and 20 MB': {
    api: (api) => api.backups.save(join(folder(), 'home.tgz')),
    cli: (cli) => cli('backup', join(folder(), 'home.tgz')),
  },
  'A list of 10,000 tools': {
    api: async (api, { times }) => assert.equal((await api.tools.list()).length, 1000 * times + 1),
    cli: (cli) => cli('tools'),
    mcp: async (mcp, { times }) => assert.equal((await mcp.list('tools')).length, 1000 * times + 1),
  },
  'A list of 10,000 resources': {
    api: (api) => api.content.list(),
    cli: (cli) => cli('resources'),
    mcp: async (mcp, { times }) => assert((await mcp.list('resources')).length >= 1000 * times),
  },
  'A resource of 1 MB': {
    api: (api) => api.content.readResource('server-0', 'note://0', OWNER),
    cli: (cli) => cli('resources', 'read', 'server-0', 'note://0'),
    mcp: async (mcp, shared) => {
      shared.uri ??= (await mcp.list('resources')).find(({ uri }) => uri.includes('server-0')).uri;
      await mcp.request('resources/read', { uri: shared.uri });
    },
  },
  'A list of 1,000 prompts': {
    cli: (cli) => cli('prompts'),
    mcp: async (mcp, { times }) => assert.equal((await mcp.list('prompts')).length, 100 * times),
  },
  'A prompt of 1 MB': {
    api: (api) => api.content.getPrompt('server-0', 'prompt_0', {}, OWNER),
    cli: (cli) => cli('prompts', 'get', 'server-0', 'prompt_0'),
    mcp: (mcp) => mcp.request('prompts/get', { name: 'server-0__prompt_0' }),
  },
  'A signed-in call that gives 1 MB': {
    api: async (api) => assert((await api.tools.call('remote__tool_0', {}, OWNER)).ok),
    cli: (cli) => cli('call', 'remote__tool_0'),
    mcp: async (mcp) => assert(!(await mcp.request('tools/call', { name: 'remote__tool_0' })).isError),
  },
};

export async function run() {
  const sizes = [await prepare(10), await prepare(1)];
  const rows = [];
  for (const [name, { form, open }] of Object.entries(INTERFACES)) {
    const compare = async (features, time, options) => {
      for (const [feature, { [form]: work }] of Object.entries(features)) {
        if (!work) continue;
        const [ours, peer] = sizes.map((size) => () => time(work, size));
        const figures = await alternate({ ours, peer }, options);
        rows.push({ work: `${feature}, ${name}`, unit: 'ms', ...figures, peerName: 'a tenth of that', atMost: 12 });
      }
    };
    const inNewHome = async (work, size) => {
      const { handle, close } = await open(folder());
      return milliseconds(() => work(handle, size)).finally(close);
    };
    await compare(INSTALLS, inNewHome, { rounds: 1, warmUps: 0 });

    const opened = new Map();
    try {
      for (const size of sizes) opened.set(size, await open(size.home));
      await compare(USES, (work, size) => milliseconds(() => work(opened.get(size).handle, size)), { rounds: 3 });
    } finally {
      for (const { close } of opened.values()) await close();
    }
  }
  return rows.sort((a, b) => a.work.localeCompare(b.work));
}

async function prepare(times) {
  const servers = Array.from({ length: 3 * times }, (_, index) => [`server-${index}`, localServer({ tools: 20 })]);
  const settings = join(folder({ 'mcp.json': { mcpServers: Object.fromEntries(servers) } }), 'mcp.json');
  const exporter = await createHost({ home: folder() });
  for (const [id, server] of servers) await exporter.plugins.add({ id, ...server }, { start: false });
  const inventory = JSON.stringify(await exporter.inventory.export());
  await exporter.close();
  return { times, settings, inventory, server: localServer({ tools: 100 * times }), home: await fullHome(times) };
}

async function fullHome(times) {
  const home = folder();
  const host = await createHost({ home });
  const bytes = 100_000 * times;
  const server = localServer({ tools: 1000, resources: 1000, prompts: 100, bytes });
  for (let index = 0; index < times; index++) isReady(await host.plugins.add({ id: `server-${index}`, ...server }));
  await host.plugins.add({ id: 'remote', url: (await protectedServer({ bytes })).url });
  isReady(await host.oauth.signInAsClient('remote', { clientId: 'bench', clientSecret: 'the-bench-secret' }));
  await host.tools.set('remote__tool_0', 'allow');
  await host.assets.addBytes(Readable.from([randomBytes(2_000_000 * times)]), { name: 'noise.bin' });
  await host.close();
  return home;
}

function isReady({ problem }) {
  assert.equal(problem?.message, undefined);
}
