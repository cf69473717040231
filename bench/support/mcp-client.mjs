// An MCP client that does the least that it can, since it shares the machine with what is timed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { createInterface } from 'node:readline';

/** Starts a server, and resolves once it is initialized. */
export async function stdioClient(command, args, options) {
  const child = spawn(command, args, { ...options, stdio: ['pipe', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  const client = await initialize(createInterface({ input: child.stdout }), (text) => child.stdin.write(`${text}\n`));
  return { ...client, pid: child.pid, close: () => (child.stdin.end(), exited) };
}

/** The HTTP+SSE transport of revision 2024-11-05. */
export async function sseClient(url) {
  const [response] = await once(get(url), 'response');
  const lines = createInterface({ input: response }).on('error', () => {});
  const endpoint = await new Promise((resolve) =>
    lines.on('line', (line) => line.startsWith('data: /') && resolve(new URL(line.slice('data: '.length), url))),
  );
  const post = (body) => fetch(endpoint, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  return { ...(await initialize(lines, post)), close: () => response.destroy() };
}

async function initialize(lines, write) {
  const waiting = new Map();
  const send = (message) => write(JSON.stringify({ jsonrpc: '2.0', ...message }));
  lines.on('line', (line) => {
    const start = /^(data: )?(?=\{")/.exec(line);
    const message = start && JSON.parse(line.slice(start[0].length));
    if (message && !message.method) waiting.get(message.id)?.(message);
  });
  lines.on('close', () => waiting.forEach((answer) => answer({ error: { message: 'The server went away.' } })));

  let lastId = 0;
  /** Gives the whole response, which may be an error. */
  const exchange = (method, params) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      send({ id: lastId, method, params });
    });
  async function request(method, params) {
    const { result, error } = await exchange(method, params);
    if (error) throw new Error(`${method} failed: ${error.message}`);
    return result;
  }
  /** Every page of `tools`, `resources` or `prompts`. */
  async function list(kind, cursor) {
    const page = await request(`${kind}/list`, { cursor });
    return page.nextCursor ? [...page[kind], ...(await list(kind, page.nextCursor))] : page[kind];
  }

  const clientInfo = { name: 'bench', version: '1.0.0' };
  await request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  await send({ method: 'notifications/initialized' });
  return { exchange, request, list };
}
