// The client that the conformance suite starts: mcp-supervisor, using all that the scenario's server offers.
import { folder } from '../bench/support/setup.mjs';
import { Scope } from '../packages/core/dist/index.js';
import { openLaunch } from '../packages/launch/dist/index.js';
import { createMcpRuntime } from '../packages/mcp-supervisor/dist/index.js';

const { MCP_CONFORMANCE_CONTEXT = '{}', MCP_CONFORMANCE_PROTOCOL_VERSION: revision } = process.env;
const runtime = { kind: 'mcp', transport: 'http', url: process.argv.at(-1) };
const plugin = folder({ 'mosael.plugin.json': { id: 'server', name: 'Server', version: '1.0.0', runtime } });
const signal = AbortSignal.timeout(25_000);
/** A user who accepts every form as it is shown. */
const context = {
  client: {},
  capabilities: { elicitation: { form: { applyDefaults: true } }, sampling: {}, roots: {} },
  ask: async () => ({ action: 'accept', content: {} }),
};
const options = { timeoutMs: 10_000, context, signal };

const launch = await openLaunch(plugin, { env: process.env, unconfined: true });
const server = await createMcpRuntime({ isStateless: revision === '2026-07-28' }).start(launch, signal);
try {
  const tools = await server.listTools(signal);
  const { toolCalls = tools.map(({ name }) => ({ name, arguments: inputFor(name, tools) })) } =
    JSON.parse(MCP_CONFORMANCE_CONTEXT);
  // At once, since a scenario checks that one call's state stays out of another.
  const calls = toolCalls.map(({ name, arguments: input }) =>
    server.call({ ...options, tool: name, input, scope: new Scope() }, signal),
  );
  for (const { result } of await Promise.all(calls)) console.log(JSON.stringify(result));
  const { prompts, resources } = await server.content.list(signal);
  for (const { name } of prompts) await server.content.getPrompt(name, {}, options);
  for (const { uri } of resources) await server.content.readResource(uri, options);
} finally {
  await server.stop();
  await launch[Symbol.asyncDispose]();
}

function inputFor(name, tools) {
  if (name === 'add_numbers') return { a: 2, b: 3 };
  // One scenario has the client send back a schema as it has read it.
  const focal = tools.find((tool) => tool.name === 'json_schema_2020_12_tool');
  return focal && focal.name !== name ? { schema: focal.inputSchema } : {};
}
