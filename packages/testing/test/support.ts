import type { Files } from '../../../test/support/files.ts';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';

export const tool = (name: string, readOnly = true) => ({ name, description: `Does ${name}.`, readOnly });

/** An in-process plugin whose `activate` has `body`. `top` goes above it. */
export const modulePlugin = (body = '', fields: object = {}, top = ''): Files => ({
  'mercury-plugin.json': mercuryManifest(fields),
  'index.mjs': `${top}\nexport async function activate(ctx) {\n${body}\n}`,
});

/** An MCP server that lists `tools`, counts its calls, and first runs `top`. */
export const serverPlugin = (tools: { name: string; [key: string]: unknown }[], top = '', fields = {}): Files => ({
  'mercury-plugin.json': mercuryManifest({
    server: { command: 'node', args: ['server.mjs'] },
    contributes: { tools: tools.map(({ name }) => tool(name)) },
    ...fields,
  }),
  'server.mjs': `import { createInterface } from 'node:readline';
${top}
let calls = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools: ${JSON.stringify(tools.map((each) => ({ inputSchema: { type: 'object' }, ...each })))} },
  }[method] ?? (method === 'tools/call' ? { content: [{ type: 'text', text: 'call ' + ++calls }] } : {});
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
}`,
});

export const scriptPlugin = (source: string, fields: object = {}): Files => ({
  'mosael.plugin.json': mosaelManifest({
    permissions: [],
    tools: { expose: 'all', declare: [{ name: 'run', description: 'Runs.' }] },
    ...fields,
  }),
  'main.py': source,
  'README.md': '# Demo',
});
