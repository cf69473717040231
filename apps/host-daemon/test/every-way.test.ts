import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@plugyard/host-daemon/client';
import { expect, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { openHost } from '../../../test/support/host.ts';
import { channelPlugin, openTerminal, playChannel } from './chats.ts';
import { connectClient, WAYS } from './gateway-support.ts';
import { serveModel } from './model.ts';
import { notes } from './plugins.ts';

const TOOL = 'notes__write';
const INPUT = { text: 'x' };

/** Each way in, as a function that makes the call and gives all that came back. */
async function openEveryWay() {
  const model = await serveModel((last) => (last === 'write' ? { tool: TOOL, input: INPUT } : `Outcome: ${last}`));
  const daemon = await openDaemon({ env: model.env });
  const { api, home, url } = daemon;
  await daemon.install(notes());
  await daemon.install(channelPlugin());
  // No way is stopped by a question, so whatever stops one is the rule under test.
  await api.tools.set(TOOL, 'allow');

  const { host } = await openHost({ home });
  const { token } = await api.tokens.create('client', { asksItself: true });
  const client = await connect({ url, token });
  const chat = (way: { write(text: string): Promise<unknown>; reply(words: string): Promise<string> }) => async () => {
    await way.write('write');
    return way.reply('Outcome');
  };
  const terminal = await openTerminal(api);
  const turnsEnded = () => model.requests.filter(({ messages }) => messages.at(-1).role === 'tool').length;
  const agents: Record<string, () => Promise<unknown>> = {
    'the library': () => host.tools.call(TOOL, INPUT),
    'the API': () => client.tools.call(TOOL, INPUT),
    'a chat channel': chat(playChannel(api)),
    "the terminal's chat": async () => {
      const before = turnsEnded();
      await terminal.write('write');
      await expect.poll(turnsEnded).toBe(before + 1);
      return model.requests.at(-1).messages.at(-1).content;
    },
  };
  for (const way of WAYS) {
    const mcp = await connectClient(way, daemon, { token });
    agents[`MCP, ${way}`] = () => mcp.call(TOOL, INPUT).catch((error: Error) => error.message);
  }
  const cli = openCli({ PLUGYARD_HOME: home });
  const workflow = { file: 'a.json', text: JSON.stringify({ nodes: { a: { tool: TOOL, input: INPUT } } }) };
  const owners: typeof agents = {
    'the library, as the owner': () => host.tools.call(TOOL, INPUT, { role: 'owner' }),
    'the API, as the owner': () => api.tools.call(TOOL, INPUT, { role: 'owner' }),
    'the CLI': () => cli.json('call', TOOL, 'text=x'),
    'a workflow': () => api.workflows.run(workflow).catch((error: unknown) => error),
  };
  return { api, agents, owners, hasWritten: () => existsSync(join(home, 'data/notes/notes')) };
}

test('a call that must be denied is denied on every way in, and each of them works once it is allowed', async () => {
  const { api, agents, owners, hasWritten } = await openEveryWay();
  const everyone = Object.entries({ ...agents, ...owners });

  await api.tools.set(TOOL, 'off');
  for (const [way, call] of Object.entries(agents)) {
    await call();
    expect(hasWritten(), `A tool that is switched off ran through ${way}.`).toBe(false);
  }

  await api.tools.set(TOOL, 'on');
  await api.plugins.disable('notes');
  for (const [way, call] of everyone) {
    await call();
    expect(hasWritten(), `A plugin that is turned off ran through ${way}.`).toBe(false);
  }

  await api.plugins.enable('notes');
  for (const [index, [way, call]] of everyone.entries()) {
    await call();
    expect(await api.tools.call('notes__read'), way).toMatchObject({ data: { notes: 'x'.repeat(index + 1) } });
  }
});
