import { once } from 'node:events';
import { request } from 'node:http';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { Client, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OldHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema, ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { onTestFinished } from 'vitest';
import { CLI } from '../../../test/support/cli.ts';
import { TEST_ENV } from '../../../test/support/host.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';

export const STATELESS = '2026-07-28';
export const PNG = Buffer.from('89504e470d0a1a0a', 'hex').toString('base64');

/** Each client over each transport. The 2.x client speaks revision 2026-07-28, and the 1.x client the one before. */
export const WAYS = ['1.x over HTTP', '1.x over stdio', '2.x over HTTP', '2.x over stdio'] as const;

interface Address {
  url: string;
  home: string;
  token: string;
}

export interface ClientOptions {
  token?: string;
  query?: Record<string, string | string[]>;
  onForm?: (form: any, withdrawn: AbortSignal) => any;
  onToolsChanged?: () => void;
  /** Declared beside `elicitation`. `onRequest` and `onNotification` get all that no other option does. */
  capabilities?: object;
  onRequest?: (request: { method: string; params?: any }) => any;
  onNotification?: (notification: { method: string; params?: any }) => void;
}

export async function connectClient(way: (typeof WAYS)[number], daemon: Address, options: ClientOptions = {}) {
  const { token = daemon.token, query = {} } = options;
  const parameters = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const url = new URL(`/mcp?${new URLSearchParams(parameters as [string, string][]).toString()}`, daemon.url);
  const http = { requestInit: { headers: { authorization: `Bearer ${token}` } } };
  const stdio = {
    command: process.execPath,
    args: [CLI, 'mcp', ...parameters.map(([name, value]) => `--${name}=${value}`)],
    env: { PATH: TEST_ENV.PATH!, PLUGYARD_HOME: daemon.home, PLUGYARD_TOKEN: token },
    stderr: 'ignore' as const,
  };
  if (way.startsWith('1.x'))
    return connectOld(way.endsWith('HTTP') ? new OldHttp(url, http) : new OldStdio(stdio), options);
  const transport = way.endsWith('HTTP')
    ? new StreamableHTTPClientTransport(url, http)
    : new StdioClientTransport(stdio);
  return connectNew(transport, options, { pin: STATELESS });
}

const INFO = { name: 'test', version: '1.0.0' };

export async function connectOld(transport: OldHttp | OldStdio, options: ClientOptions) {
  const { onForm, onToolsChanged, onRequest, onNotification } = options;
  const client = new OldClient(INFO, { capabilities: { ...(onForm && { elicitation: {} }), ...options.capabilities } });
  if (onForm) client.setRequestHandler(ElicitRequestSchema, ({ params }, { signal }) => onForm(params, signal));
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => onToolsChanged?.());
  if (onRequest) client.fallbackRequestHandler = async (request) => onRequest(request);
  client.fallbackNotificationHandler = async (notification) => onNotification?.(notification);
  onTestFinished(() => client.close());
  await client.connect(transport);
  return handleFor(client, (params, more) => client.callTool(params, undefined, more));
}

export async function connectNew(transport: Transport, options: ClientOptions, mode: 'legacy' | { pin: string }) {
  const { onForm, onToolsChanged, onRequest, onNotification } = options;
  const capabilities = { ...(onForm && { elicitation: {} }), ...options.capabilities };
  const client = new Client(INFO, { capabilities, versionNegotiation: { mode } });
  if (onForm) client.setRequestHandler('elicitation/create', ({ params }, { mcpReq }) => onForm(params, mcpReq.signal));
  if ('sampling' in capabilities) client.setRequestHandler('sampling/createMessage', (request) => onRequest?.(request));
  if ('roots' in capabilities) client.setRequestHandler('roots/list', (request) => onRequest?.(request));
  client.setNotificationHandler('notifications/tools/list_changed', () => onToolsChanged?.());
  client.fallbackNotificationHandler = async (notification) => onNotification?.(notification);
  onTestFinished(() => client.close());
  await client.connect(transport);
  if (onToolsChanged) await client.listen({ toolsListChanged: true });
  return handleFor(client, (params, more) => client.callTool(params, more));
}

function handleFor(client: Client | OldClient, callTool: (params: any, more: any) => Promise<any>) {
  return {
    client,
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
    call: (name: string, input: object = {}, more: object = {}) => callTool({ name, arguments: input }, more),
  };
}

/** Plain HTTP, for what no well-behaved client sends. */
export function rawHttp({ url, token }: Pick<Address, 'url' | 'token'>) {
  const send = (body: unknown, headers: Record<string, string> = {}, method = 'POST') =>
    fetch(`${url}/mcp`, {
      method,
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        ...headers,
      },
      ...(body !== undefined && { body: typeof body === 'string' ? body : JSON.stringify(body) }),
    });
  return {
    send,
    /** Gives the header that names the new session. */
    initialize: async (protocolVersion = '2025-11-25') => {
      const response = await send(initialize(protocolVersion));
      await response.text();
      return { 'mcp-session-id': response.headers.get('mcp-session-id')! };
    },
    callStateless: async (params: { name: string; [more: string]: unknown }, headers = {}): Promise<any> => {
      const _meta = {
        'io.modelcontextprotocol/protocolVersion': STATELESS,
        'io.modelcontextprotocol/clientCapabilities': { elicitation: { form: {} } },
        ...(params._meta as object),
      };
      const standard = { 'mcp-protocol-version': STATELESS, 'mcp-method': 'tools/call', 'mcp-name': params.name };
      return (await send(rpc(1, 'tools/call', { ...params, _meta }), { ...standard, ...headers })).json();
    },
  };
}

/** The upgraded connection that `plugyard mcp` pipes to, after the handshake. */
export async function rawStream({ url, token }: Address) {
  const headers = { authorization: `Bearer ${token}`, connection: 'Upgrade', upgrade: 'mcp-stdio' };
  const [, socket] = (await once(request(`${url}/mcp`, { headers }).end(), 'upgrade')) as [unknown, Socket];
  onTestFinished(() => void socket.destroy());
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  const send = (message: object) => socket.write(`${JSON.stringify(message)}\n`);
  const next = async () => JSON.parse((await lines.next()).value);
  send(initialize());
  await next();
  return { socket, send, next };
}

export function rpc(id: number | undefined, method: string, params: object = {}) {
  return { jsonrpc: '2.0', id, method, params };
}

export function initialize(protocolVersion = '2025-11-25') {
  return rpc(0, 'initialize', { protocolVersion, capabilities: {}, clientInfo: { name: 'test', version: '1.0.0' } });
}

/**
 * An MCP server with `more` tools besides its own. Any tool answers with the `result` in its input, or else with its
 * own name, or with data of a given `depth`. `hold` reports progress and waits for `release`, and `received` gives every message that has come.
 */
export function mcpPlugin(id = 'server', more: { name: string; [field: string]: unknown }[] = [], fields = {}) {
  const tools = [...['give', 'hold', 'release', 'received'].map((name) => ({ name })), ...more];
  const overrides = Object.fromEntries(tools.map(({ name }) => [name, { read_only: true }]));
  return {
    'mosael.plugin.json': mosaelManifest({
      id,
      permissions: [],
      runtime: { kind: 'mcp', command: 'node', args: ['server.mjs'] },
      tools: { expose: 'all', overrides },
      ...fields,
    }),
    'server.mjs': `
      import { createInterface } from 'node:readline';
      const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
      const text = (text) => ({ content: [{ type: 'text', text }] });
      const received = [];
      const held = [];
      createInterface({ input: process.stdin }).on('line', (line) => {
        const { id, method, params } = JSON.parse(line);
        received.push({ id, method, params });
        if (method === 'initialize') send({ id, result: { protocolVersion: '2025-11-25', capabilities: { tools: {} } } });
        if (method === 'tools/list') send({ id, result: { tools: ${JSON.stringify(tools)} } });
        if (method !== 'tools/call') return;
        const { name, arguments: input, _meta } = params;
        if (name === 'hold') {
          held.push({ id, result: text(input.text ?? 'released') });
          const progress = { progressToken: _meta?.progressToken, progress: 1, total: 4, message: 'Held' };
          return _meta && send({ method: 'notifications/progress', params: progress });
        }
        if (input.depth) {
          const nested = '{"a":'.repeat(input.depth) + 1 + '}'.repeat(input.depth);
          return console.log('{"jsonrpc":"2.0","id":' + id + ',"result":{"content":[{"type":"text","text":"Deep"}],"structuredContent":' + nested + '}}');
        }
        if (name === 'release') held.splice(0).forEach(send);
        send({ id, result: name === 'received' ? { structuredContent: { received } } : (input.result ?? text(name)) });
      });`,
  };
}

export async function receivedBy(api: { tools: { call: (...args: any[]) => Promise<any> } }, method: string) {
  const { data } = await api.tools.call('server__received', {}, { role: 'owner' });
  return (data.received as { id?: number; method: string; params: any }[]).filter((got) => got.method === method);
}
