import type { Files } from './files.ts';
import { mosaelManifest } from './manifests.ts';

export const reader = (more: object = {}) => ({
  name: 'read',
  description: 'Reads a note.',
  annotations: { readOnlyHint: true },
  ...more,
});
export const writer = (more: object = {}) => ({ name: 'write', description: 'Writes a note.', ...more });

/**
 * An MCP server that lists `tools`. A call whose input has `tools` makes it list those instead. Every call is answered
 * with the number of calls so far and the request's `_meta`, or with an error if its input has `fail`.
 */
export function hintedServer(tools: object[]) {
  return `import { createInterface } from 'node:readline';
    let tools = ${JSON.stringify(tools)};
    let calls = 0;
    const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
    createInterface({ input: process.stdin }).on('line', (line) => {
      const { id, method, params } = JSON.parse(line);
      const capabilities = { tools: { listChanged: true } };
      if (method === 'initialize') send({ id, result: { protocolVersion: '2025-11-25', capabilities } });
      if (method === 'tools/list') send({ id, result: { tools } });
      if (method !== 'tools/call') return;
      const { tools: next, fail } = params.arguments;
      tools = next ?? tools;
      if (next) send({ method: 'notifications/tools/list_changed' });
      const text = fail ?? JSON.stringify({ calls: ++calls, meta: params._meta });
      send({ id, result: { content: [{ type: 'text', text }], isError: fail !== undefined } });
    });`;
}

/** That server as the plugin `demo`. `policy` goes into its manifest's `tools`. */
export function hintedPlugin(tools: object[], { version = '1.0.0', policy = {} } = {}): Files {
  const runtime = { kind: 'mcp', transport: 'stdio', command: 'node', args: ['index.mjs'] };
  return {
    'mosael.plugin.json': mosaelManifest({ version, runtime, permissions: [], tools: { expose: 'all', ...policy } }),
    'index.mjs': hintedServer(tools),
  };
}
