// How long each view of the page takes to open in a large home, beside a small one. It needs chromium on the PATH.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { alternate, perSecond } from './support/measure.mjs';
import { folder, hostWith, serve } from './support/setup.mjs';

/** Each view's address, and the elements that are there once it shows all of its data. */
const VIEWS = {
  Installed: ['/', '.row'],
  Market: ['/market', '.listing'],
  "a plugin's page": ['/plugins/plugin-0', '.readme'],
  Tools: ['/tools', '.row'],
  "a tool's form": ['/tools/plugin-0__echo', 'textarea'],
  Calls: ['/calls', 'tbody tr', '.chart'],
  'failed calls': ['/calls?outcome=failed', 'tbody tr', '.chart'],
  Assets: ['/assets', '.asset'],
  Workflows: ['/workflows', '.row'],
  System: ['/system', '.row'],
};

export async function run() {
  const daemons = {};
  const browser = await chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-gpu', '--no-first-run', '--disable-background-networking', '--disable-component-update'],
  });
  try {
    daemons.ours = await serve(await homeWith({ plugins: 500, calls: 100_000 }));
    daemons.peer = await serve(await homeWith({ plugins: 5, calls: 100 }));
    const page = await browser.newPage();
    for (const daemon of Object.values(daemons)) {
      await page.goto(daemon.page);
      await page.locator('.row').first().waitFor();
    }
    const rows = [];
    for (const [name, view] of Object.entries(VIEWS)) {
      const figures = await alternate({
        ours: () => open(page, daemons.ours.url, view),
        peer: () => open(page, daemons.peer.url, view),
      });
      const work = `Open ${name}, with 500 plugins and 100,000 calls`;
      rows.push({
        work,
        unit: 'ms',
        ...figures,
        peerName: '5 plugins and 100 calls',
        higherIsBetter: false,
        atMost: 2,
      });
    }
    return rows;
  } finally {
    await browser.close();
    await Promise.all(Object.values(daemons).map((daemon) => daemon.stop()));
  }
}

/**
 * From a click's worth of navigation to the frame after the data is there. The page is loaded afresh at a view without
 * data, so nothing is cached, and its own start, which is the same for both homes, does not dilute the ratio.
 */
async function open(page, url, [path, ...selectors]) {
  await page.goto(`${url}/system/health`);
  await page.locator('.empty').waitFor();
  return page.evaluate(
    async ({ path, selectors }) => {
      const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      await painted();
      const start = performance.now();
      await new Promise((resolve, reject) => {
        const check = () => selectors.every((selector) => document.querySelector(selector)) && resolve();
        new MutationObserver(check).observe(document.body, { childList: true, subtree: true });
        setTimeout(() => reject(new Error(`${path} did not open.`)), 30_000);
        history.pushState(null, '', path);
      });
      await painted();
      return performance.now() - start;
    },
    { path, selectors },
  );
}

/** One plugin takes the calls, of which ten fail. The rest are scripts. A source lists them all. */
async function homeWith({ plugins, calls }) {
  const ids = Array.from({ length: plugins }, (_, index) => `plugin-${index}`);
  const { host, home, call } = await hostWith([folder(ECHO), ...ids.slice(1).map((id) => folder(script(id)))]);
  const listed = ids.map((id) => ({ id, name: id, version: '1.0.0', download: `${id}.zip` }));
  await host.sources.add(join(folder({ 'index.json': { plugins: listed } }), 'index.json'));
  await host.assets.add(join(folder({ 'notes.txt': 'Notes.' }), 'notes.txt'));
  for (let count = 0; count < 10; count++) await host.tools.call('plugin-0__echo', { text: [] });
  await perSecond(() => call('plugin-0__echo', { text: 'Hello.' }), { count: calls - 11, inFlight: 8 });
  await host.workflows.run({ file: 'echo.yaml', text: 'nodes: { a: { tool: plugin-0__echo } }' });
  await host.close();
  return home;
}

const ECHO = {
  'mercury-plugin.json': {
    manifestVersion: 1,
    id: 'plugin-0',
    name: 'Echo',
    version: '1.0.0',
    description: 'Gives back its input.',
    kind: 'in-process',
    entry: 'index.mjs',
    engines: { mercury: '>=1.4.0', pluginApi: '^1.0.0' },
    contributes: { tools: [{ name: 'echo', description: 'Give back the input.', readOnly: true }] },
  },
  'README.md': '# Echo\n\nGives back its input.',
  'index.mjs': `const inputSchema = { type: 'object', properties: { text: { type: 'string' } } };
    export const activate = (ctx) => void ctx.tools.register({ name: 'echo', inputSchema, execute: (input) => input });`,
};

function script(id) {
  return {
    'mosael.plugin.json': {
      id,
      name: `Plugin ${id}`,
      version: '1.0.0',
      description: 'A script with three tools.',
      runtime: { kind: 'process', entry: 'main.mjs' },
      tools: { expose: 'all', declare: ['list', 'get', 'put'].map((name) => ({ name, description: 'A tool.' })) },
    },
    'main.mjs': '',
  };
}
