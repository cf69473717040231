import { once } from 'node:events';
import { parseJson, stringifyJson } from '@plugyard/core';
import { expect, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { tempDir } from '../../../test/support/files.ts';
import { gotBy, ID, INPUT, KIND_SCHEMA, LONG_DECIMAL, numberPlugin } from '../../../test/support/number-plugins.ts';
import { openTerminal } from './chats.ts';
import { connectClient, rawHttp, rawStream, rpc, STATELESS, WAYS } from './gateway-support.ts';
import { serveModel } from './model.ts';

async function open(options: Parameters<typeof openDaemon>[0] = {}) {
  const daemon = await openDaemon(options);
  await daemon.install(await numberPlugin('stdio server'));
  return daemon;
}

const withInput = (message: object) => JSON.stringify(message).replace('"INPUT"', INPUT);
const resultIn = (body: string) => JSON.parse(/\{.*\}/s.exec(body)![0]).result;

test('the gateway keeps the digits of arguments and of schemas, on each path', async () => {
  const daemon = await open();
  const { send, initialize } = rawHttp(daemon);
  const { socket } = await rawStream(daemon);
  const session = await initialize();
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': STATELESS,
    'io.modelcontextprotocol/clientCapabilities': { elicitation: { form: {} } },
  };
  const post = async (message: object, headers = {}) => (await send(withInput(message), headers)).text();
  const stateless = (method: string, params: any) =>
    post(rpc(1, method, { ...params, _meta }), {
      'mcp-protocol-version': STATELESS,
      'mcp-method': method,
      ...(params.name && { 'mcp-name': params.name }),
    });
  const paths: Record<string, (method: string, params: object) => Promise<string>> = {
    stateless,
    session: (method, params) => post(rpc(1, method, params), session),
    'no session': (method, params) => post(rpc(1, method, params)),
    async stdio(method, params) {
      socket.write(`${withInput(rpc(1, method, params))}\n`);
      return String(await once(socket, 'data'));
    },
  };
  for (const [path, ask] of Object.entries(paths)) {
    expect(gotBy(resultIn(await ask('tools/call', { name: 'demo__take', arguments: 'INPUT' }))), path).toContain(INPUT);
    expect(await ask('tools/list', {}), path).toContain(KIND_SCHEMA);
  }

  const spend = { name: 'demo__spend', arguments: 'INPUT' };
  const { inputRequests, requestState } = resultIn(await stateless('tools/call', spend));
  expect(inputRequests.approval.params.message).toContain(`"id": ${ID},`);
  expect(stringifyJson(await daemon.api.approvals.list())).toContain(INPUT);
  const inputResponses = { approval: { action: 'accept', content: {} } };
  expect(gotBy(resultIn(await stateless('tools/call', { ...spend, requestState, inputResponses })))).toContain(INPUT);
});

test('an MCP client that has only doubles can pass an id from one tool to the next', async () => {
  const daemon = await open();
  for (const way of WAYS) {
    const { call } = await connectClient(way, daemon);
    const { id } = (await call('demo__find')).structuredContent;
    expect(gotBy(await call('demo__take', { id })), way).toContain(`{"id":${ID}}`);
  }
});

test('the API and its client keep the digits', async () => {
  const { api, url, token, post } = await open();
  const response = await fetch(`${url}/api/tools/call`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json; charset=utf-8' },
    body: `\uFEFF${withInput({ name: 'demo__take', input: 'INPUT' })}`,
  });
  expect(gotBy(await response.json())).toContain(INPUT);
  expect(await (await post('tools/call', { name: 'demo__find' })).json()).toMatchObject({ data: { id: ID } });
  expect(await (await post('tools/list')).text()).toContain(KIND_SCHEMA);
  expect(await (await post('calls/list')).text()).toContain(INPUT);
  expect(gotBy(await api.tools.call('demo__take', parseJson(INPUT)))).toContain(INPUT);
  expect(gotBy(await api.tools.call('demo__take', { id: BigInt(ID) }))).toContain(`{"id":${ID}}`);
});

test.each(['with', 'without'])('the CLI keeps the digits, %s a daemon', async (mode) => {
  const { home, daemon } = await open();
  if (mode === 'without') await daemon.close();
  const { run, json } = openCli({ PLUGYARD_HOME: home });
  expect(gotBy(await json('call', 'demo__take', '--input', INPUT))).toContain(INPUT);
  const words = [
    `id=+${ID}`,
    `amount=${LONG_DECIMAL.slice(1)}`,
    'any:=[1e999]',
    `ids=${ID}`,
    `kind=${ID}`,
    `label=${ID}`,
  ];
  expect(gotBy(await json('call', 'demo__take', ...words))).toContain(
    `{"id":${ID},"amount":${LONG_DECIMAL},"any":[1e999],"ids":[${ID}],"kind":${ID},"label":"${ID}"}`,
  );
  expect((await run('calls')).stdout).toContain(INPUT);
  expect((await run('tools', 'demo')).stdout).toContain(`kind?: ${ID} | 1234567890123456790`);

  const folder = tempDir({
    'a.yaml': 'inputs: { n: }\nnodes: { a: { tool: demo__take, input: { any: {{inputs.n}} } } }',
  });
  expect(gotBy((await json('workflow', 'run', `${folder}/a.yaml`, `n:=${INPUT}`)).nodes[0])).toContain(INPUT);
});

test("the agent sends a model's digits, and the owner is asked about the same", async () => {
  const model = await serveModel((last) => (last === 'go' ? { tool: 'demo__spend', input: INPUT } : 'Finished.'));
  const { api } = await open({ env: model.env });
  const terminal = await openTerminal(api);
  await terminal.write('go');
  expect(await terminal.reply('demo__spend')).toContain(`"id": ${ID},`);
  await terminal.write('1');
  await expect.poll(() => model.requests).toHaveLength(2);
  const [call, result] = model.requests.at(-1).messages.slice(-2);
  expect(JSON.parse(result.content).got).toContain(INPUT);
  expect(JSON.parse(call.tool_calls[0].function.arguments).id).toBe(ID);
});

test('an output schema whose limit is a long number is listed, with that limit rounded outwards', async () => {
  const schema = '{"type":"object","properties":{"id":{"type":"integer","maximum":9223372036854775807}}}';
  const daemon = await openDaemon();
  const files = await numberPlugin('stdio server');
  const server = (files['server.mjs'] as string).replace('"inputSchema"', `"outputSchema":${schema},$&`);
  await daemon.install({ ...files, 'server.mjs': server });
  const { client } = await connectClient(WAYS[0], daemon);
  const { tools } = await client.listTools();
  expect(tools.find(({ name }) => name === 'demo__find')?.outputSchema).toEqual(JSON.parse(schema));
});
