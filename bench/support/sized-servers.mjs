// MCP servers of a given size, for the `features` suite and the soak.
import { join } from 'node:path';
import { folder } from './setup.mjs';

/**
 * Each tool has about 1 kB of its own, as real ones do, and one in ten has an output schema. Without `bytes`, a tool or
 * a prompt gives back its argument `text`, and a resource its address.
 */
export function answer({ id, method, params }, { tools = 1, resources = 0, prompts = 0, bytes }) {
  const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const field = (name) => [name, { type: 'string', description: `The ${name} of the record that is to be read.` }];
  const schema = (index) => ({
    type: 'object',
    properties: Object.fromEntries(many(8, (number) => field(`field_${index}_${number}`))),
  });
  const text = bytes ? 'A line of text.\n'.repeat(Math.ceil(bytes / 16)) : (params?.arguments?.text ?? params?.uri);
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
