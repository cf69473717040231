// One plugin of each kind, whose tool `echo` gives back its `text`. They do nothing else, so the host is what is timed.
// For the soak, each has a setting `note`, and the two that keep running obey the texts "die" and "hang".
import { folder } from './setup.mjs';

const SCHEMA = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };

const ECHO = `(text) => { if (text === 'die') process.exit(1); while (text === 'hang'); return text; }`;

export function mercuryManifest(id, fields) {
  return {
    manifestVersion: 1,
    id,
    name: id,
    version: '1.0.0',
    description: 'Gives back its input.',
    engines: { mercury: '>=1.4.0', pluginApi: '^1.0.0' },
    contributes: { tools: [{ name: 'echo', description: 'Give back the text.', readOnly: true }] },
    settings: { fields: { note: { type: 'string' } } },
    ...fields,
  };
}

export function echoModule(id = 'module') {
  return folder({
    'mercury-plugin.json': mercuryManifest(id, { kind: 'in-process', entry: 'index.mjs' }),
    'index.mjs': `export const activate = (ctx) => ctx.tools.register({ name: 'echo', inputSchema: ${JSON.stringify(SCHEMA)}, execute: ({ text }) => (${ECHO})(text) });`,
  });
}

export function echoServer(id = 'server') {
  return folder({
    'mercury-plugin.json': mercuryManifest(id, {
      kind: 'out-of-process',
      server: { command: 'node', args: ['server.mjs'] },
    }),
    'server.mjs': `
      import { createInterface } from 'node:readline';
      const methods = {
        initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'echo', version: '1.0.0' } }),
        'tools/list': () => ({ tools: [{ name: 'echo', inputSchema: ${JSON.stringify(SCHEMA)} }] }),
        'tools/call': (params) => ({ content: [{ type: 'text', text: (${ECHO})(params.arguments.text) }] }),
      };
      createInterface({ input: process.stdin }).on('line', (line) => {
        const { id, method, params } = JSON.parse(line);
        if (id === undefined) return;
        const answer = methods[method] ? { result: methods[method](params) } : { error: { code: -32601, message: 'Unknown method' } };
        process.stdout.write(JSON.stringify({ jsonrpc: '2.0', id, ...answer }) + '\\n');
      });`,
  });
}

export function echoScript(id = 'script', tools = [{ name: 'echo', read_only: true, input_schema: SCHEMA }]) {
  return folder({
    'mosael.plugin.json': {
      id,
      name: id,
      version: '1.0.0',
      permissions: [],
      instance: { config: [{ key: 'note', required: false }] },
      runtime: { kind: 'process', entry: 'main.py' },
      tools: { expose: 'all', declare: tools },
    },
    'main.py': `import json, sys
request = json.loads(sys.stdin.read())
json.dump({"ok": True, "output": request["input"]}, sys.stdout)
`,
  });
}
