import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { type Caller, success, type Tool, type Tools } from '@plugyard/core';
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
