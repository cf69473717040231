import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { tempDir } from '../support/files.ts';
import { TEST_ENV } from '../support/host.ts';

/** The examples as the CLI ships them. */
export const BUILT_IN_CATALOG = fileURLToPath(new URL('../../apps/cli/dist/examples', import.meta.url));

type Params = Record<string, any>;

interface Options {
  settings?: Params;
  env?: Record<string, string>;
  dataDir?: string;
  provider?: { apiKey: string; baseUrl: string };
}

/** Starts a built example as Mercury would, and lets the test play the host. Methods are named without `mercury/`. */
export async function startPlugin(example: string, { settings, env, dataDir = tempDir(), provider }: Options = {}) {
  const cwd = fileURLToPath(new URL(`../../examples/${example}`, import.meta.url));
  const fields = Object.entries<Params>(JSON.parse(readFileSync(`${cwd}/mercury-plugin.json`, 'utf8')).settings.fields);
  const defaults = Object.fromEntries(fields.map(([key, field]) => [key, field.default]));
  const child = spawn(process.execPath, ['server.mjs'], {
    cwd,
    stdio: ['pipe', 'pipe', 'inherit'],
    env: {
      ...TEST_ENV,
      ...env,
      MERCURY_PLUGIN_DATA_DIR: dataDir,
      MERCURY_PLUGIN_SETTINGS: JSON.stringify({ ...defaults, ...settings }),
      MERCURY_PROVIDER_OPENAI_API_KEY: provider?.apiKey,
      MERCURY_PROVIDER_OPENAI_BASE_URL: provider?.baseUrl,
    },
  });
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(kill);
  child.stdin.on('error', () => {});

  const write = (message: Params) => void child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const unread: Params[] = [];
  const waiting = new Map<number, (reply: Params) => void>();
  const behaviour = { answersPings: true };
  createInterface(child.stdout).on('line', (line) => {
    const message = JSON.parse(line);
    if (!message.method) waiting.get(message.id)?.(message);
    else if (message.method !== 'ping') unread.push(message);
    else if (behaviour.answersPings) write({ id: message.id, result: {} });
  });

  async function rpc(method: string, params: Params): Promise<Params> {
    const id = waiting.size + 1;
    const { result, error } = await new Promise<Params>((resolve) => {
      waiting.set(id, resolve);
      write({ id, method, params });
    });
    if (error) throw new Error(error.message);
    return result;
  }

  const pending = (method: string) => unread.filter((message) => message.method === `mercury/${method}`);
  /** Takes the oldest message of this method whose params include `wanted`, and any of that method before it. */
  async function take(method: string, wanted: Params) {
    const matcher = expect.objectContaining(wanted);
    await expect.poll(() => pending(method).map(({ params }) => params)).toContainEqual(matcher);
    for (const message of pending(method)) {
      unread.splice(unread.indexOf(message), 1);
      if (matcher.asymmetricMatch(message.params)) return message;
    }
    throw new Error(`Another wait took the ${method}.`);
  }

  const capabilities = { experimental: { 'mercury/channel': { version: 1 } } };
  await rpc('initialize', {
    protocolVersion: '2025-06-18',
    capabilities,
    clientInfo: { name: 'mercury', version: '1.4.0' },
  });
  write({ method: 'notifications/initialized' });

  return {
    dataDir,
    behaviour,
    kill,
    closeStdin: () => once(child.stdin.end() && child, 'exit'),
    pending: (method: string) => pending(method).map(({ params }) => params as Params),
    next: async (method: string, wanted: Params = {}) => (await take(method, wanted)).params as Params,
    /** Waits for a request of the plugin's, answers it with `result`, and gives its params. */
    async answer(method: string, result: Params | Promise<Params>, wanted: Params = {}) {
      const { id, params } = await take(method, wanted);
      void Promise.resolve(result).then((value) => write({ id, result: value }));
      return params as Params;
    },
    request: (method: string, params: Params = {}) => rpc(`mercury/${method}`, params),
    notify: (method: string, params: Params) => write({ method: `mercury/${method}`, params }),
    callTool: (name: string, input: Params = {}) => rpc('tools/call', { name, arguments: input }),
  };
}
