import { mosaelManifest } from './manifests.ts';

/**
 * A hand-written MCP server with a prompt, resources and tools that do what their input says: `give` answers with
 * `result`, `ask` sends the request `method` and answers with the reply, `tell` sends a notification (after its answer
 * if `later`), `work` reports `steps` times, `hold` waits for `release`, and `received` gives all that has come.
 */
export function wholeServer(id = 'whole', fields = {}) {
  return {
    'mosael.plugin.json': mosaelManifest({
      id,
      permissions: [],
      runtime: { kind: 'mcp', command: 'node', args: ['server.mjs'] },
      tools: { expose: 'all', default_effects: 'none' },
      ...fields,
    }),
    'server.mjs': `
      import { createInterface } from 'node:readline';
      import { setTimeout as sleep } from 'node:timers/promises';
      const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
      const text = (text) => ({ content: [{ type: 'text', text }] });
      const secret = process.env.KEY ?? 'none';
      const received = [];
      const replies = new Map();
      const held = [];
      const tools = {
        give: ({ result }) => result,
        async ask({ method, params }) {
          const id = 'q' + received.length;
          send({ id, method, params });
          const { result, error } = await new Promise((resolve) => replies.set(id, resolve));
          return { structuredContent: { result, error } };
        },
        tell({ method, params, later }) {
          if (later) setTimeout(send, 100, { method, params });
          else send({ method, params });
          return text('told');
        },
        async work({ steps, everyMs }, { progressToken }) {
          for (let progress = 1; progress <= steps; progress++) {
            await sleep(everyMs);
            send({ method: 'notifications/progress', params: { progressToken, progress } });
          }
          return text('worked');
        },
        hold: () => new Promise((resolve) => held.push(resolve)),
        release: () => (held.splice(0).forEach((resolve) => resolve(text('held'))), text('released')),
        received: () => ({ structuredContent: { received } }),
        view: () => text('shown'),
      };
      const contents = {
        'note://today': { mimeType: 'text/plain', text: '${id}: ' + secret },
        'note://file': { mimeType: 'application/zip', blob: btoa('PK ' + secret) },
        'ui://view/main.html': { mimeType: 'text/html;profile=mcp-app', text: '<p>' },
      };
      const methods = {
        initialize: () => ({
          protocolVersion: '2025-11-25',
          capabilities: { tools: {}, prompts: {}, resources: { subscribe: true }, completions: {}, logging: {} },
          instructions: 'Read note://today first.',
        }),
        'tools/list': () => ({
          tools: Object.keys(tools).map((name) => ({
            name,
            _meta: name === 'view' ? { ui: { resourceUri: 'ui://view/main.html' } } : undefined,
          })),
        }),
        'tools/call': ({ name, arguments: input, _meta }) => tools[name](input, _meta),
        'prompts/list': () => ({ prompts: [{ name: 'greet', arguments: [{ name: 'who', required: true }] }] }),
        'prompts/get': ({ arguments: { who } }) => ({
          messages: [{ role: 'user', content: { type: 'text', text: 'Greet ' + who + ' with ' + secret } }],
        }),
        'resources/list': () => ({ resources: [{ uri: 'note://today', name: 'Today' }] }),
        'resources/templates/list': () => ({ resourceTemplates: [{ uriTemplate: 'note://{day}', name: 'A day' }] }),
        'resources/read'({ uri }) {
          if (!contents[uri]) throw { code: -32002, message: 'No such note.' };
          return { contents: [{ uri, ...contents[uri] }] };
        },
        'completion/complete': ({ ref, argument }) => ({ completion: { values: [ref.name ?? ref.uri, argument.value] } }),
      };
      createInterface({ input: process.stdin }).on('line', async (line) => {
        const message = JSON.parse(line);
        const { id, method, params } = message;
        received.push(message);
        if (!method) return replies.get(id)?.(message);
        try {
          if (id !== undefined) send({ id, result: (await methods[method]?.(params)) ?? {} });
        } catch (error) {
          send({ id, error });
        }
      });`,
  };
}
