// A real daemon with an honest neighbour, for trials in which another plugin or client misbehaves.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@plugyard/host-daemon/client';
import { echoScript, echoServer } from '../support/echo-plugins.mjs';
import { milliseconds } from '../support/measure.mjs';
import { folder, hostWith, serve } from '../support/setup.mjs';

const TOKEN = 'the-soak-token';

/** Runs each case against one daemon, whose neighbours must answer throughout. Gives their slowest answer. */
export async function withNeighbours(cases) {
  const { host, home } = await hostWith([echoServer('neighbour'), echoScript('neighbour-script')]);
  await host.close();
  const { url, stop } = await serve(home, { env: { PLUGYARD_TOKEN: TOKEN } });
  try {
    const api = await connect({ url, token: TOKEN });
    const { pid } = JSON.parse(readFileSync(join(home, 'daemon.json'), 'utf8'));
    const daemon = {
      api,
      call: (name, input) => api.tools.call(name, input, { role: 'owner' }),
      clientWith: async (name, scope) => connect({ url, token: (await api.tokens.create(name, scope)).token }),
      statusOf: async (id) => (await api.plugins.info(id)).status,
      peakMb: () => Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1000),
    };
    const askNeighbours = async () => {
      assert.equal((await fetch(`${url}/health`)).status, 200);
      for (const id of ['neighbour', 'neighbour-script'])
        assert.equal((await api.tools.call(`${id}__echo`, { text: 'here' })).error, undefined);
    };
    await askNeighbours();
    const slowest = { ms: 0, name: '' };
    for (const [name, attempt] of Object.entries(cases)) {
      const progress = { isOver: false };
      const watch = async () => {
        while (!progress.isOver) {
          const ms = Math.round(await milliseconds(askNeighbours));
          if (ms > slowest.ms) Object.assign(slowest, { ms, name });
        }
      };
      await Promise.all([attempt(daemon).finally(() => (progress.isOver = true)), watch()]).catch((cause) => {
        throw new Error(`Failed: ${name}`, { cause });
      });
    }
    return { slowest, peakMb: daemon.peakMb() };
  } finally {
    await stop('SIGKILL');
  }
}

/** An MCP server that lists `tools` and answers each call with "done". `prelude` runs first. It has the setting `note`. */
export function serverWith(id, tools, prelude = '') {
  return folder({
    'mosael.plugin.json': serverManifest(id, { command: 'node', args: ['server.mjs'] }),
    'server.mjs': `
      import { createInterface } from 'node:readline';
      ${prelude}
      createInterface({ input: process.stdin }).on('line', (line) => {
        const message = JSON.parse(line);
        if (message.id !== undefined) console.log((${answerTo.toString()})(message, ${JSON.stringify(tools)}));
        if (message.method === 'tools/call') globalThis.onCall?.();
      });`,
  });
}

export function serverManifest(id, runtime) {
  return {
    id,
    name: id,
    version: '1.0.0',
    permissions: [],
    runtime: { kind: 'mcp', ...runtime },
    instance: { config: [{ key: 'note', required: false }], credentials: [{ key: 'KEY', required: false }] },
    tools: { expose: 'all' },
  };
}

export function answerTo({ id, method }, tools) {
  const results = {
    initialize: {
      protocolVersion: '2025-06-18',
      capabilities: { tools: {} },
      serverInfo: { name: 'soak', version: '1' },
    },
    'tools/list': { tools },
  };
  return JSON.stringify({
    jsonrpc: '2.0',
    id,
    result: results[method] ?? { content: [{ type: 'text', text: 'done' }] },
  });
}
