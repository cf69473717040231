// MCP servers of a given size, for the `features` suite.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { folder } from './setup.mjs';

/** Each tool has about 1 kB of its own, as real ones do, and one in ten has an output schema. */
function answer({ id, method, params }, { tools = 1, resources = 0, prompts = 0, bytes = 1 }) {
  const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const field = (name) => [name, { type: 'string', description: `The ${name} of the record that is to be read.` }];
  const schema = (index) => ({
    type: 'object',
    properties: Object.fromEntries(many(8, (number) => field(`field_${index}_${number}`))),
  });
  const text = 'A line of text.\n'.repeat(Math.ceil(bytes / 16));
  const results = {
    initialize: () => ({
      protocolVersion: '2025-11-25',
      capabilities: { tools: {}, resources: {}, prompts: {} },
      serverInfo: { name: 'sized', version: '1.0.0' },
    }),
    'tools/list': () => ({
      tools: many(tools, (index) => ({
        name: `tool_${index}`,
        description: `Reads the records of kind ${index}. `.repeat(6),
        inputSchema: schema(index),
        ...(index % 10 === 9 && { outputSchema: schema(index) }),
      })),
    }),
    'tools/call': () => ({ content: [{ type: 'text', text }] }),
    'resources/list': () => ({ resources: many(resources, (index) => ({ uri: `note://${index}`, name: `${index}` })) }),
    'resources/templates/list': () => ({ resourceTemplates: [] }),
    'resources/read': () => ({ contents: [{ uri: params.uri, text }] }),
    'prompts/list': () => ({ prompts: many(prompts, (index) => ({ name: `prompt_${index}` })) }),
    'prompts/get': () => ({ messages: [{ role: 'user', content: { type: 'text', text } }] }),
  };
  const outcome = results[method] ? { result: results[method]() } : { error: { code: -32601, message: 'Unknown.' } };
  return JSON.stringify({ jsonrpc: '2.0', id, ...outcome });
}

/** The command and arguments of a server on stdio. */
export function localServer(size) {
  const script = `
    import { createInterface } from 'node:readline';
    ${answer.toString()}
    createInterface({ input: process.stdin }).on('line', (line) => {
      const message = JSON.parse(line);
      if (message.id !== undefined) console.log(answer(message, ${JSON.stringify(size)}));
    });`;
  return { command: 'node', args: [join(folder({ 'package.json': {}, 'server.mjs': script }), 'server.mjs')] };
}

/** A server on loopback that wants an OAuth token, and issues one to any client. */
export async function protectedServer(size) {
  const TOKEN = 'the-bench-access-token';
  async function handle(request, response) {
    const send = (body) => response.writeHead(200, { 'content-type': 'application/json' }).end(body);
    const documents = {
      '/.well-known/oauth-protected-resource/mcp': { resource: `${origin}/mcp`, authorization_servers: [origin] },
      '/.well-known/oauth-authorization-server': {
        issuer: origin,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        response_types_supported: ['code'],
      },
      '/token': { access_token: TOKEN, token_type: 'Bearer', expires_in: 3600 },
    };
    if (documents[request.url]) return send(JSON.stringify(documents[request.url]));
    if (request.url !== '/mcp' || request.method !== 'POST') return response.writeHead(405).end();
    if (request.headers.authorization !== `Bearer ${TOKEN}`)
      return response.writeHead(401, { 'www-authenticate': 'Bearer' }).end();
    const message = await json(request);
    return message.id === undefined ? response.writeHead(202).end() : send(answer(message, size));
  }
  const server = createServer((request, response) => void handle(request, response));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { url: `${origin}/mcp` };
}
