// An MCP server with no dependencies. Stdout carries the protocol, so log with console.error.
const settings = JSON.parse(process.env.MERCURY_PLUGIN_SETTINGS ?? '{}');

// Each tool must also be declared in mercury-plugin.json. `run` returns text, or throws.
const tools = [
  {
    name: 'greet',
    inputSchema: {
      type: 'object',
      properties: { name: { type: 'string', description: 'Who to greet.', default: 'world' } },
    },
    run: async ({ name = 'world' }) => `${settings.greeting}, ${name}!`,
  },
];

async function resultOf(method, params) {
  switch (method) {
    case 'initialize': {
      const serverInfo = { name: '__ID__', version: '0.1.0' };
      return { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo };
    }
    case 'ping':
      return {};
    case 'tools/list':
      return { tools: tools.map(({ name, inputSchema }) => ({ name, inputSchema })) };
    case 'tools/call':
      return callTool(params);
  }
}

async function callTool({ name, arguments: input = {} }) {
  try {
    const tool = tools.find((each) => each.name === name);
    if (!tool) throw new Error(`There is no tool ${name}.`);
    return { content: [{ type: 'text', text: await tool.run(input) }] };
  } catch (error) {
    return { isError: true, content: [{ type: 'text', text: error.message }] };
  }
}

async function answer({ id, method, params }) {
  if (id === undefined) return; // A notification gets no answer.
  const result = await resultOf(method, params);
  const outcome = result ? { result } : { error: { code: -32601, message: `There is no method ${method}.` } };
  process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...outcome })}\n`);
}

// One message on each line. Not node:readline, which also ends a line at U+2028, a character that JSON may hold.
let unfinished = '';
for await (const chunk of process.stdin.setEncoding('utf8')) {
  const lines = chunk.split('\n');
  lines[0] = unfinished + lines[0];
  unfinished = lines.pop();
  for (const line of lines) if (line.trim()) void answer(JSON.parse(line));
}
