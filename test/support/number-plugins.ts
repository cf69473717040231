import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Files } from './files.ts';
import { serve } from './loopback.ts';
import { mercuryManifest, mosaelManifest } from './manifests.ts';

// JSON is written as text here, so that no number passes through the code under test or through a double.

export const ID = '1234567890123456789';
export const LONG_DECIMAL = '0.1234567890123456789012345';
export const INPUT = `{"id":${ID},"amount":${LONG_DECIMAL},"any":[1e999,-1e-999]}`;
export const KIND_SCHEMA = `{"enum":[${ID},1234567890123456790],"default":${ID}}`;

const SCHEMA = `{"type":"object","properties":{
  "id":{"type":"integer","maximum":9223372036854775807},"amount":{"type":"number"},"label":{"type":"string"},"any":{},
  "ids":{"type":"array","items":{"type":"integer"},"uniqueItems":true},
  "labels":{"type":"array","items":{"type":"string"}},"kind":${KIND_SCHEMA}}}`.replace(/\s/g, '');
const NAMES = ['find', 'take', 'spend'];

export const EXACT_KINDS = ['Python script', 'stdio server', 'JSON server', 'SSE server'] as const;
export const JAVASCRIPT_KINDS = ['module', 'JavaScript script'] as const;
type Kind = (typeof EXACT_KINDS | typeof JAVASCRIPT_KINDS)[number];

/** An MCP server's answer to a line. */
function answer(line: string, schema: string, found: string) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return undefined;
  const tools = ['find', 'take', 'spend'].map((name) => `{"name":"${name}","inputSchema":${schema}}`);
  const result =
    method === 'initialize'
      ? '{"protocolVersion":"2025-11-25","capabilities":{"tools":{}}}'
      : method === 'tools/list'
        ? `{"tools":[${tools.join()}]}`
        : `{"content":[],"structuredContent":${params.name === 'find' ? found : JSON.stringify({ got: line })}}`;
  return `{"jsonrpc":"2.0","id":${id},"result":${result}}`;
}

/**
 * A plugin whose `find` returns INPUT, and whose `take` and `spend` return as `got` the text that reached them.
 * Only `spend` needs approval.
 */
export async function numberPlugin(kind: Kind, id = 'demo'): Promise<Files> {
  const overrides = { find: { read_only: true }, take: { read_only: true } };
  const mosael = (runtime: object, declare?: object[]) => ({
    'mosael.plugin.json': JSON.stringify(
      mosaelManifest({ id, runtime, permissions: [], tools: { expose: 'all', overrides, declare } }),
    ).replaceAll('"SCHEMA"', SCHEMA),
  });
  const script = (entry: string, code: string) => ({
    ...mosael(
      { kind: 'process', entry },
      NAMES.map((name) => ({ name, description: 'Handles numbers.', input_schema: 'SCHEMA' })),
    ),
    [entry]: code,
  });
  switch (kind) {
    case 'Python script':
      return script(
        'main.py',
        `import json, sys
got = sys.stdin.read()
print('{"ok": true, "output": %s}' % ('${INPUT}' if json.loads(got)["tool"] == "find" else json.dumps({"got": got})))`,
      );
    case 'JavaScript script':
      return script(
        'main.mjs',
        `import { readFileSync } from 'node:fs';
        console.log(JSON.stringify({ ok: true, output: { got: JSON.stringify(JSON.parse(readFileSync(0, 'utf8'))) } }));`,
      );
    case 'module':
      return {
        'mercury-plugin.json': mercuryManifest({
          id,
          contributes: { tools: [{ name: 'take', description: 'Takes.' }] },
        }),
        'index.mjs': `export function activate(ctx) {
          ctx.tools.register({ name: 'take', inputSchema: ${SCHEMA}, execute: (input) => ({ got: JSON.stringify(input) }) });
        }`,
      };
    case 'stdio server':
      return {
        ...mosael({ kind: 'mcp', command: 'node', args: ['server.mjs'] }),
        'server.mjs': `import { createInterface } from 'node:readline';
          createInterface({ input: process.stdin }).on('line', (line) => {
            const reply = (${String(answer)})(line, '${SCHEMA}', '${INPUT}');
            if (reply) console.log(reply);
          });`,
      };
    default: {
      const respond = async (request: IncomingMessage, response: ServerResponse) => {
        if (request.method !== 'POST') return void response.writeHead(405).end();
        const reply = answer(await text(request), SCHEMA, INPUT);
        if (!reply) return void response.writeHead(202).end();
        if (kind === 'JSON server')
          return void response.writeHead(200, { 'content-type': 'application/json' }).end(reply);
        // In pieces that cut the numbers, with a lone quote in a comment, and with each kind of line ending.
        response.writeHead(200, { 'content-type': 'text/event-stream' });
        const event = `: 5" of 雪\r\nid: ${ID}\ndata: ${reply.replace(',', ',\rdata: ')}\r\n\r\n`;
        for (const piece of event.match(/.{1,11}/gs)!) response.write(piece);
        response.end();
      };
      const { url } = await serve((request, response) => void respond(request, response));
      return mosael({ kind: 'mcp', transport: 'http', url });
    }
  }
}

/** The text that reached `take` or `spend`. */
export function gotBy(result: any): string {
  const got = (result.data ?? result.structuredContent ?? result.outputs?.output)?.got;
  if (typeof got !== 'string') throw new Error(`The tool did not run: ${JSON.stringify(result)}`);
  return got;
}
