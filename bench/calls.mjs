// A call of each kind through the library.
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { besideColdPython } from './support/cold-python.mjs';
import { echoModule, echoScript, echoServer } from './support/echo-plugins.mjs';
import { alternate, perSecond } from './support/measure.mjs';
import { hostWith } from './support/setup.mjs';

const SMALL = { text: 'hello' };
const LARGE = { text: 'Lorem "ipsum" 季\n'.repeat(60_000) };

export async function run() {
  const [server, script] = [echoServer(), echoScript()];
  const jailed = await hostWith([echoModule(), server, script]);
  const unjailed = await hostWith([server], { jail: false });
  const client = new Client({ name: 'bench', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [join(server, 'server.mjs')] }));
  try {
    return [...(await runningPlugins(jailed, unjailed, client)), ...(await scripts(jailed, script))];
  } finally {
    await Promise.all([jailed.host.close(), unjailed.host.close(), client.close()]);
  }
}

async function runningPlugins(jailed, unjailed, client) {
  const rates = (input, load) =>
    alternate({
      mcp: () => perSecond(() => jailed.call('server__echo', input), load),
      module: () => perSecond(() => jailed.call('module__echo', input), load),
      unjailed: () => perSecond(() => unjailed.call('server__echo', input), load),
      bare: () => perSecond(() => client.callTool({ name: 'echo', arguments: input }), load),
    });
  const [many, one, large] = [
    await rates(SMALL, { count: 10_000, inFlight: 32 }),
    await rates(SMALL, { count: 3000, inFlight: 1 }),
    await rates(LARGE, { count: 10, inFlight: 1 }),
  ];
  const row = (work, ours, peer, more) => ({
    work,
    unit: 'calls/s',
    higherIsBetter: true,
    ours,
    peer,
    peerName: 'the bare SDK client',
    ...more,
  });
  return [
    row('Library, MCP plugin, 32 in flight', many.mcp, many.bare, { target: 1 }),
    row('Library, MCP plugin, one at a time', one.mcp, one.bare),
    row('Library, MCP plugin, 1 MB each way', large.mcp, large.bare, { target: 1 }),
    row('Library, in-process plugin, 32 in flight', many.module, many.bare),
    row('Library, in-process plugin, one at a time', one.module, one.bare),
    row('Library, MCP plugin in the jail, one at a time', one.mcp, one.unjailed, {
      peerName: 'with no jail',
      atMost: 1.1,
    }),
  ];
}

async function scripts({ call }, dir) {
  const row = (work, goal) => besideColdPython(work, (input) => call('script__echo', input), dir, goal);
  return [
    await row('Library, Python script, with a pause between calls', { pauseMs: 150, target: 3 }),
    await row('Library, Python script, back to back', { pauseMs: 0, target: 1 }),
  ];
}
