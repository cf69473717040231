import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { connect, findDaemon } from '@plugyard/host-daemon/client';
import { expect, test, vi } from 'vitest';
import { openCli, startServing } from '../../../test/support/cli.ts';
import { tempDir } from '../../../test/support/files.ts';
import { connectClient, initialize, mcpPlugin, rpc } from './gateway-support.ts';

async function serving(cli, plugin) {
  const { child } = await startServing(cli);
  const address = await findDaemon(cli.home);
  const api = await connect(address);
  if (plugin) await api.plugins.install(tempDir(plugin));
  const stop = (signal) => child.kill(signal) && once(child, 'exit');
  return { api, stop, home: cli.home, url: address.url, token: '' };
}

test.for([
  ['1.x over stdio', 'SIGKILL'],
  ['2.x over stdio', 'SIGTERM'],
])('a client of %s goes on after the daemon got %s', async ([way, signal]) => {
  const cli = openCli();
  const first = await serving(cli, mcpPlugin());
  const onToolsChanged = vi.fn();
  const { call, names } = await connectClient(way, first, { onToolsChanged });
  if (signal === 'SIGKILL') {
    const holding = call('server__hold', {}, { onprogress: () => void first.stop(signal) });
    await expect(holding).rejects.toThrow(/daemon stopped before it answered\. A call may have run/);
  } else await first.stop(signal);

  const second = await serving(cli);
  await expect.poll(() => onToolsChanged).toHaveBeenCalledOnce();
  expect((await call('server__give')).content).toEqual([{ type: 'text', text: 'give' }]);
  expect(await second.api.calls.list({ tool: 'server__hold' })).toHaveLength(signal === 'SIGKILL' ? 1 : 0);

  await second.api.plugins.disable('server');
  await expect.poll(() => onToolsChanged).toHaveBeenCalledTimes(2);
  expect(await names()).toEqual([]);
});

test('only a request starts a daemon again, and a late yes to an old approval approves nothing', async ({
  onTestFinished,
}) => {
  const cli = openCli({ PLUGYARD_PORT: '0' });
  const { stop } = await serving(cli, mcpPlugin('server', [], { tools: { expose: 'all' } }));
  const child = cli.start(['mcp']);
  onTestFinished(async () => {
    child.kill();
    await cli.run('stop');
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const next = async () => JSON.parse((await lines.next()).value);
  const nextOf = async (isIt) => {
    for (let message = await next(); ; message = await next()) if (isIt(message)) return message;
  };
  const isForm = ({ method }) => method === 'elicitation/create';

  const hello = initialize();
  send({ ...hello, params: { ...hello.params, capabilities: { elicitation: {} } } });
  await next();
  send(rpc(1, 'tools/call', { name: 'server__give' }));
  const old = await nextOf(isForm);
  await stop('SIGKILL');
  expect(await next()).toMatchObject({ method: 'notifications/cancelled', params: { requestId: old.id } });
  expect(await next()).toMatchObject({ id: 1, error: { code: -32603 } });
  send(rpc(2, 'ping'));
  expect(await next()).toMatchObject({ id: 2, result: {} });
  expect(await findDaemon(cli.home)).toBeUndefined();

  send(rpc(3, 'tools/call', { name: 'server__give' }));
  const fresh = await nextOf(isForm);
  send({ jsonrpc: '2.0', id: old.id, result: { action: 'accept', content: { decision: 'once' } } });
  send({ jsonrpc: '2.0', id: fresh.id, result: { action: 'decline' } });
  expect(await nextOf(({ id, method }) => id === 3 && !method)).toMatchObject({ result: { isError: true } });
});
