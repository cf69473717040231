import { deferred } from '@plugyard/core';
import { serve } from '../../../test/support/loopback.ts';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';
import type { openCluster } from './cluster.ts';

const FILE_INPUT = { type: 'object', properties: { file: { type: 'string', format: 'asset' } } };

/** A script whose tools each run the Python that they are given as `code`, and answer with its `output`. */
export const script = (fields: object = {}) => ({
  'mosael.plugin.json': mosaelManifest({
    permissions: [],
    tools: {
      expose: 'all',
      declare: [
        { name: 'read', read_only: true, input_schema: FILE_INPUT },
        { name: 'write', input_schema: FILE_INPUT },
        { name: 'stream', stream: true, input_schema: FILE_INPUT },
        { name: 'brief', timeout_seconds: 1, input_schema: FILE_INPUT },
      ],
    },
    ...fields,
  }),
  'main.py': `import json, os, sys, time
given = json.load(sys.stdin)["input"]
output, state = {}, {}
exec(given.get("code", ""))
print(json.dumps({"ok": True, "output": output, "state": state}))
`,
});

/** An MCP server whose tools `read` and `write` fetch the `url` that they are given, and answer with its text. */
const SERVER = {
  'mercury-plugin.json': mercuryManifest({
    id: 'clerk',
    server: { command: 'node', args: ['server.mjs'] },
    contributes: {
      tools: [
        { name: 'read', description: 'Reads.', readOnly: true },
        { name: 'write', description: 'Writes.' },
      ],
    },
  }),
  'server.mjs': `
    import { createInterface } from 'node:readline';
    const methods = {
      initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'clerk', version: '1' } }),
      'tools/list': () => ({ tools: ['read', 'write'].map((name) => ({ name, inputSchema: { type: 'object', required: ['url'] } })) }),
      'tools/call': async ({ arguments: { url } }) =>
        url === 'die' ? process.exit(1) : { content: [{ type: 'text', text: await (await fetch(url)).text() }] },
    };
    createInterface({ input: process.stdin }).on('line', async (line) => {
      const { id, method, params } = JSON.parse(line);
      if (id === undefined) return;
      const answer = methods[method] ? { result: await methods[method](params) } : { error: { code: -32601, message: 'Unknown' } };
      console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
    });`,
};

/** Installs that server on the workers, with a ledger outside them that counts each run and can hold one up. */
export async function withClerk(cluster: Awaited<ReturnType<typeof openCluster>>) {
  const runs = new Map<string, number>();
  const gates = new Map<string, Promise<void>>();
  const { port, url } = await serve((request, response) => {
    const key = request.url?.slice(1) ?? '';
    runs.set(key, (runs.get(key) ?? 0) + 1);
    void Promise.resolve(gates.get(key)).then(() => response.end(key));
  });
  await cluster.installRemote(SERVER);
  await cluster.api.plugins.grant('clerk', { hosts: [`127.0.0.1:${port}`] });
  return {
    runs,
    call: (tool: 'read' | 'write', key: string, signal?: AbortSignal) =>
      cluster.call(`clerk__${tool}`, { url: `${url}/${key}` }, { signal }),
    /** Calls with these keys run until the returned function is called. */
    hold: (...keys: string[]) => {
      const gate = deferred();
      for (const key of keys) gates.set(key, gate.promise);
      return () => gate.resolve();
    },
  };
}
