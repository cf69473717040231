import { expect, test, vi } from 'vitest';
import { mercuryManifest } from '../../../test/support/manifests.ts';
import { handWritten, start } from './support.ts';

const WAIT = { timeoutMs: 50_000 };

function channel(setup = '') {
  return {
    'server.mjs': handWritten(setup)['server.mjs'],
    'mercury-plugin.json': mercuryManifest({
      engines: { mercury: '>=1.4.0', pluginApi: '^1.1.0' },
      server: { command: 'node', args: ['server.mjs'] },
      contributes: { channel: { type: 'whatsapp' } },
      settings: { version: 1, fields: { owner: { type: 'string' } } },
    }),
  };
}

test('a channel is offered the capability, and what it says before anyone listens is kept in order', async () => {
  const { plugin, call } = await start(
    channel(`methods.initialize = () => {
      for (const state of ['starting', 'connected']) send({ method: 'mercury/channel/status', params: { state } });
      return {};
    }`),
  );
  const heard: unknown[] = [];
  plugin.peer!.listen((_, { state }) => void heard.push(state));
  expect(heard).toEqual(['starting', 'connected']);
  const { data } = (await call('received')) as any;
  expect(data.received[0].params.capabilities).toEqual({ experimental: { 'mercury/channel': { version: 1 } } });
});

test("a plugin's requests are answered under their own ids, strings and integers alike", async () => {
  const { plugin, call } = await start(
    channel(`tools.ask = () => {
      send({ id: 'a-1', method: 'mercury/call/ask', params: { question: 'why' } });
      send({ id: 0, method: 'mercury/call/stop' });
      send({ id: '2', method: 'mercury/call/unheard-of' });
      return text('sent');
    }`),
  );
  plugin.peer!.listen((method, { question }) => {
    if (method.endsWith('stop')) throw new Error('No such call.');
    return method.endsWith('ask') ? { answer: question! } : undefined;
  });
  await call('ask');
  await vi.waitFor(async () => {
    expect(((await call('received')) as any).data.received).toEqual(
      expect.arrayContaining([
        { jsonrpc: '2.0', id: 'a-1', result: { answer: 'why' } },
        { jsonrpc: '2.0', id: 0, error: { code: -32000, message: 'No such call.' } },
        { jsonrpc: '2.0', id: '2', error: { code: -32000, message: expect.stringContaining('unheard-of') } },
      ]),
    );
  });
});

test("the host's requests get the plugin's answer, its error, a timeout or its crash, and never reach a tool", async () => {
  const { plugin } = await start(
    channel(`methods['mercury/channel/send'] = ({ text }) => ({ id: text });
      methods['mercury/channel/pair'] = () => { throw { code: 1, message: 'Linked already.' }; };
      methods['mercury/channel/unlink'] = () => process.exit(3);`),
  );
  const peer = plugin.peer!;
  expect(await peer.request('mercury/channel/send', { text: 'hi' }, WAIT)).toEqual({ id: 'hi' });
  const failures = [
    ['mercury/channel/pair', WAIT, 'TOOL_FAILED'],
    ['mercury/channel/typing', { timeoutMs: 1 }, 'TIMED_OUT'],
    ['tools/call', WAIT, 'NOT_ALLOWED'],
    ['mercury/channel/unlink', WAIT, 'PLUGIN_CRASHED'],
  ] as const;
  for (const [method, wait, code] of failures)
    await expect(peer.request(method, {}, wait)).rejects.toMatchObject({ code });
  expect(await peer.closed).toMatchObject({ code: 'PLUGIN_CRASHED' });
});

test('a channel on a server that has only revision 2026-07-28 is refused with the reason', async () => {
  const refusing = channel(
    `methods.initialize = () => { throw { code: -32022, data: { supported: ['2026-07-28'] } }; }`,
  );
  await expect(start(refusing)).rejects.toMatchObject({
    code: 'PROTOCOL_UNSUPPORTED',
    message: expect.stringMatching(/channel.*2026-07-28/),
  });
});

test('a plugin with no channel has no peer', async () => {
  expect((await start(handWritten())).plugin.peer).toBeUndefined();
});
