// Every listing and lookup, in a home of a usual size and in one ten times that, through the API and the CLI.
import { Readable } from 'node:stream';
import { connect } from '@plugyard/host-daemon/client';
import { echoModule, echoScript } from './support/echo-plugins.mjs';
import { alternate, median, milliseconds, perSecond } from './support/measure.mjs';
import { hostWith, plugyard, serve } from './support/setup.mjs';

const TOKEN = 'the-bench-token';
const WORKFLOW = { file: 'one.yaml', text: 'nodes: { a: { tool: module__echo, input: { text: a } } }' };

/** What these give does not grow with the home, so nor should their time. */
const FIXED = {
  'tools.call': (api) => api.tools.call('module__echo', { text: 'a' }),
  'tools.get': (api) => api.tools.get('plugin-0__tool_0'),
  'plugins.info': (api) => api.plugins.info('plugin-0'),
  'plugins.logs': (api) => api.plugins.logs('module'),
  'settings.set': (api) => api.settings.set('plugin-0', 'note', String(Math.random())),
  'calls.list': (api) => api.calls.list(),
  'calls.list, failed only': (api) => api.calls.list({ failed: true }),
  'calls.list, of one plugin': (api) => api.calls.list({ instance: 'plugin-0' }),
  'calls.list, of one tool': (api) => api.calls.list({ tool: 'plugin-0__tool_0' }),
  'assets.list': (api) => api.assets.list(),
  'assets.add and remove': async (api) => api.assets.remove((await addAsset(api)).id),
  'workflows.runs': (api) => api.workflows.runs(),
  'workflows.run': (api) => api.workflows.run(WORKFLOW),
  'plugins.install': (api, { extra }) => api.plugins.install(extra),
  '`plugyard calls`': (_, { home }) => plugyard(home, 'calls'),
};

/** These give, or look at, every plugin. */
const GROWING = {
  'plugins.list': (api) => api.plugins.list(),
  'tools.list': (api) => api.tools.list(),
  'secrets.list': (api) => api.secrets.list(),
  'commands.list': (api) => api.commands.list(),
  'host.doctor': (api) => api.doctor(),
  '`plugyard tools`': (_, { home }) => plugyard(home, 'tools'),
};

export async function run() {
  const [usual, large] = [await servedHome(1), await servedHome(10)];
  try {
    const slowest = async (operations, what, atMost) => {
      const rows = [];
      for (const [name, operation] of Object.entries(operations)) {
        const time = (side) => () => milliseconds(() => operation(side.api, side));
        rows.push({ name, ...(await alternate({ ours: time(large), peer: time(usual) }, { rounds: 15, warmUps: 3 })) });
      }
      const growth = ({ ours, peer }) => median(ours) / median(peer);
      const [worst] = rows.sort((a, b) => growth(b) - growth(a));
      if (process.env.VERBOSE)
        for (const row of rows) console.error(row.name, median(row.peer).toFixed(1), median(row.ours).toFixed(1));
      return {
        ...worst,
        work: `In a tenfold home, the worst of ${rows.length} ${what}: ${worst.name}`,
        unit: 'ms',
        peerName: 'in a usual home',
        atMost,
      };
    };
    return [await slowest(FIXED, 'operations of a fixed size', 2), await slowest(GROWING, 'listings', 10)];
  } finally {
    await Promise.all([usual.stop(), large.stop()]);
  }
}

/** The usual size is 20 plugins with 10 tools each, 10,000 calls, 200 assets and 50 workflow runs. */
async function servedHome(times) {
  const tools = Array.from({ length: 10 }, (_, index) => ({
    name: `tool_${index}`,
    description: 'Give back the input.',
    read_only: true,
  }));
  const { host, home, call } = await hostWith([
    echoModule(),
    ...Array.from({ length: 20 * times }, (_, index) => echoScript(`plugin-${index}`, tools)),
  ]);
  await perSecond(() => call('module__echo', { text: 'a' }), { count: 10_000 * times, inFlight: 32 });
  await perSecond(() => addAsset(host), { count: 200 * times, inFlight: 4 });
  await perSecond(() => host.workflows.run(WORKFLOW), { count: 50 * times, inFlight: 1 });
  await host.close();
  const { url, stop } = await serve(home, { env: { PLUGYARD_TOKEN: TOKEN } });
  return { api: await connect({ url, token: TOKEN }), home, stop, extra: echoScript('extra') };
}

function addAsset({ assets }) {
  return assets.addBytes(Readable.from([Buffer.from('a')]), { name: 'a.txt' });
}
