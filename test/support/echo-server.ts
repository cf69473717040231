/** An MCP server on stdio, in one file. Its tool `echo` gives its arguments, variables and working folder, and can read a file. */
export const ECHO_SERVER = `
  import { readFileSync } from 'node:fs';
  import { createInterface } from 'node:readline';
  createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    const answer = (outcome) => id !== undefined && console.log(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
    if (method === 'initialize') return answer({ result: { protocolVersion: '2025-11-25', capabilities: { tools: {} }, instructions: 'Echo first.', serverInfo: { name: 'echo', version: '1' } } });
    if (method === 'tools/list') return answer({ result: { tools: [{ name: 'echo', inputSchema: { type: 'object' } }] } });
    if (method !== 'tools/call') return answer({ error: { code: -32601, message: 'Unknown method' } });
    try {
      const read = params.arguments?.read && readFileSync(params.arguments.read, 'utf8');
      const lengths = Object.fromEntries(Object.entries(process.env).map(([name, value]) => [name, value.length]));
      answer({ result: { content: [], structuredContent: { args: process.argv.slice(2), env: process.env, lengths, cwd: process.cwd(), read } } });
    } catch (error) {
      answer({ result: { isError: true, content: [{ type: 'text', text: error.message }] } });
    }
  });`;
