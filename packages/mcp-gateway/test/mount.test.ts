import { once } from 'node:events';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { type Caller, deferred, type RecordStore, success, type Tool, type Tools } from '@plugyard/core';
import { createGateway, type GatewayClient, type GatewayOptions } from '@plugyard/mcp-gateway';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../../test/support/loopback.ts';

// The daemon's tests cover the protocol. These cover a host that has nothing but `Tools`.
const tool = {
  name: 'send',
  description: 'Send it.',
  inputSchema: { type: 'object' },
  readOnly: false,
} as unknown as Tool;

async function mount(call: Tools['call'], client: GatewayClient, options: Partial<GatewayOptions> = {}) {
  const host = { tools: { list: async () => [tool], call } };
  const gateway = createGateway({ host, serverInfo: { name: 'mine', version: '2.0.0' }, ...options });
  const { url } = await serve((request, response) => gateway.handle(request, response, client));
  const mcp = new Client({ name: 'editor', version: '1.0.0' }, { capabilities: { elicitation: { form: {} } } });
  mcp.setRequestHandler('elicitation/create', async () => ({ action: 'accept', content: {} }));
  await mcp.connect(new StreamableHTTPClientTransport(new URL(url)));
  onTestFinished(() => mcp.close().then(() => gateway.close()));
  return mcp;
}

test('a client calls as an agent, and by default cannot approve', async () => {
  const callers: (Caller | undefined)[] = [];
  const mcp = await mount(async (_name, _input, caller) => (callers.push(caller), success('Sent.')), { id: 'ada' });
  expect(mcp.getServerVersion()).toEqual({ name: 'mine', version: '2.0.0' });
  expect(mcp.getServerCapabilities()).not.toHaveProperty('resources');
  expect(await mcp.listTools()).toMatchObject({ tools: [{ name: 'send' }] });
  expect(await mcp.callTool({ name: 'send' })).toMatchObject({ content: [{ text: 'Sent.' }] });
  expect(callers).toMatchObject([{ role: 'agent', id: 'ada', name: 'ada' }]);
  expect(callers[0]?.approver).toBeUndefined();
});

test('the next gateway trusts the verdict on a sound tool, and checks a changed or a faulty one again', async () => {
  const stored: Record<string, unknown> = {};
  let writes = 0;
  const store = {
    get: (key: string) => stored[key],
    write: (changes: object) => (writes++, Object.assign(stored, changes)),
  };
  const listed = async (field: object, version = '2.0.0') => {
    const tools = {
      list: async () => [{ ...tool, outputSchema: { type: 'object', properties: { field } } } as Tool],
      call,
    };
    const host = { tools, records: () => store as unknown as RecordStore };
    const mcp = await mount(call, { id: 'ada' }, { host, serverInfo: { name: 'mine', version } });
    return (await mcp.listTools()).tools[0]?.outputSchema?.properties;
  };
  const call: Tools['call'] = async () => success('Sent.');
  const [sound, faulty] = [{ type: 'string' }, { $ref: '#/nowhere' }];

  expect([await listed(sound), await listed(sound), writes]).toEqual([{ field: sound }, { field: sound }, 1]);
  expect([await listed(faulty), await listed(faulty), writes]).toEqual([undefined, undefined, 1]);
  expect([await listed(sound, '2.0.1'), writes]).toEqual([{ field: sound }, 2]);
});

test('a client that is trusted with forms is asked, and its answer has its name', async () => {
  const ask: Tools['call'] = async (_name, _input, caller) =>
    success((await caller?.approver?.ask({ tool, input: {} }, new AbortController().signal)) as any);
  const mcp = await mount(ask, { id: 'ada', showsForms: true });
  expect(await mcp.callTool({ name: 'send' })).toMatchObject({ structuredContent: { decision: 'once', by: 'ada' } });
});

test("a remedy reaches the model in the app's words, or not at all", async () => {
  const fail: Tools['call'] = async () => ({
    ok: false,
    error: {
      code: 'NEEDS_SETUP',
      message: 'No key.',
      hint: 'Set it up.',
      remedy: { action: 'setup', instance: 'mail' },
    },
  });
  const plain = await mount(fail, { id: 'ada' });
  expect(await plain.callTool({ name: 'send' })).toMatchObject({
    isError: true,
    content: [{ text: 'No key.\nSet it up.' }],
  });
  const worded = await mount(fail, { id: 'ada' }, { describeRemedy: ({ action }) => `Click ${action}.` });
  expect(await worded.callTool({ name: 'send' })).toMatchObject({
    content: [{ text: 'No key.\nSet it up. Click setup.' }],
  });
});

test("a tool that the host's list changes in place is shown changed", async () => {
  const changing = { ...tool, inputSchema: { type: 'object', properties: {} } };
  const call: Tools['call'] = async () => success('Sent.');
  const mcp = await mount(call, { id: 'ada' }, { host: { tools: { list: async () => [changing], call } } });
  await mcp.listTools();
  changing.inputSchema.properties = { to: { type: 'string' } };
  expect((await mcp.listTools()).tools[0]?.inputSchema).toEqual(changing.inputSchema);
});

test('a cancel reaches neither an earlier call that still listens, nor a later call', async () => {
  const aborted = [];
  const started = deferred();
  const mcp = await mount(
    async (_name, { step }, { signal }) => {
      if (step !== 'quiet') signal.addEventListener('abort', () => aborted.push(step));
      if (step !== 'cancelled') return success(String(signal.aborted));
      started.resolve();
      await once(signal, 'abort');
      return success('Stopped.');
    },
    { id: 'ada' },
  );
  const call = (step, options) => mcp.callTool({ name: 'send', arguments: { step } }, options);
  await call('lingering');
  await call('quiet');
  const cancel = new AbortController();
  const cancelled = call('cancelled', { signal: cancel.signal });
  await started.promise;
  cancel.abort();
  await expect(cancelled).rejects.toThrow(/abort/i);
  await expect.poll(() => aborted).toEqual(['cancelled']);
  expect(await call('quiet')).toMatchObject({ content: [{ text: 'false' }] });
});
