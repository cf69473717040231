import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { HostOptions, ToolResult } from '@plugyard/host';
import { pack } from '@plugyard/packer';
import { expect, onTestFinished } from 'vitest';
import { type Files, tempDir } from '../../../test/support/files.ts';
import { openHost, TEST_ENV } from '../../../test/support/host.ts';
import { serve } from '../../../test/support/loopback.ts';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';
import { answer, SCHEMA } from './fixtures/probe.mjs';

export const JAILED_KINDS = ['archived module', 'Mercury server', 'Mosael server', 'script'] as const;
export const LOCAL_KINDS = ['thread', ...JAILED_KINDS] as const;
export const KINDS = [...LOCAL_KINDS, 'HTTP server'] as const;
export type Kind = (typeof KINDS)[number];

export interface ProbeOptions {
  /** Laid over the manifest. */
  manifest?: object;
  /** Code that runs first at each start. */
  prelude?: string;
  /** What an MCP server lists, in place of `look` and `act`. */
  tools?: object[];
  /** The default export of `lib.mjs`. */
  lib?: number;
  timeoutMs?: number;
}

const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** The plugin `demo`, whose tools `look` (read-only) and `act` do what fixtures/probe.mjs is told. */
export async function probeFiles(kind: Kind, options: ProbeOptions = {}): Promise<Files> {
  const { manifest, prelude = '', tools, lib = 1, timeoutMs } = options;
  const code = (entry: string) => ({
    'probe.mjs': readFileSync(fixture('probe.mjs')),
    'lib.mjs': `export default ${lib};`,
    'index.mjs': `
      import fs from 'node:fs';
      import { createInterface } from 'node:readline';
      import { answer, perform, SCHEMA } from './probe.mjs';
      ${prelude}
      ${entry}`,
  });
  const mercury = (fields: object) => ({
    'mercury-plugin.json': mercuryManifest({
      contributes: {
        tools: [
          { name: 'look', description: 'Looks.', readOnly: true, timeoutMs },
          { name: 'act', description: 'Acts.' },
        ],
      },
      permissions: { secrets: ['API_KEY'] },
      settings: { fields: { city: { type: 'string' } } },
      ...fields,
      ...manifest,
    }),
  });
  const mosael = (runtime: object, declare?: object[]) => ({
    'mosael.plugin.json': mosaelManifest({
      runtime,
      permissions: [],
      instance: {
        credentials: [{ key: 'API_KEY', label: 'Key', required: false }],
        config: [{ key: 'city', label: 'City', required: false }],
      },
      tools: { expose: 'all', declare, overrides: tools ? {} : { look: { read_only: true } } },
      ...manifest,
    }),
  });
  const stdio = code(`
    createInterface({ input: process.stdin }).on('close', () => process.exit()).on('line', async (line) => {
      const message = JSON.parse(line);
      if (message.method === 'notifications/cancelled') globalThis.onCancel?.();
      if (message.id) console.log(JSON.stringify(await answer(message, ${JSON.stringify({ tools })})));
    });`);

  switch (kind) {
    case 'thread':
    case 'archived module':
      return {
        ...mercury({}),
        ...code(`
          export function activate(ctx) {
            const given = { ctx, dataDir: ctx.plugin.dataDir, secret: ctx.secrets.get('API_KEY'), city: ctx.settings.get('city') };
            for (const name of ['look', 'act'])
              ctx.tools.register({ name, inputSchema: SCHEMA, execute: (input) => perform(input, given) });
          }`),
      };
    case 'Mercury server':
      return { ...mercury({ server: { command: 'node', args: ['index.mjs'] } }), ...stdio };
    case 'Mosael server':
      return { ...mosael({ kind: 'mcp', transport: 'stdio', command: 'node', args: ['index.mjs'] }), ...stdio };
    case 'script':
      return {
        ...mosael(
          { kind: 'process', entry: 'index.mjs' },
          ['look', 'act'].map((name) => ({ name, description: 'Probes.', input_schema: SCHEMA })),
        ),
        ...code(`
          const reply = await perform(JSON.parse(fs.readFileSync(0, 'utf8')).input).then(
            (output) => ({ ok: true, output }),
            (error) => ({ ok: false, error: error.message }),
          );
          console.log(JSON.stringify(reply));`),
      };
    case 'HTTP server': {
      const respond = async (request: IncomingMessage, response: ServerResponse) => {
        if (request.method !== 'POST') return void response.writeHead(405).end();
        const message: any = await json(request);
        if (!message.id) return void response.writeHead(202).end();
        const reply = await answer(message, { tools, given: { secret: request.headers['x-key'] } });
        response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
      };
      const { url } = await serve((request, response) => void respond(request, response));
      return mosael({ kind: 'mcp', transport: 'http', url, headers: { 'X-Key': '${API_KEY}' } });
    }
  }
}

export async function archiveOf(files: Files) {
  return (await pack(tempDir(files))).file;
}

export async function probeSource(kind: Kind, options?: ProbeOptions) {
  const files = await probeFiles(kind, options);
  return kind === 'archived module' ? archiveOf(files) : tempDir(files);
}

/** A host with the probe installed. */
export async function openProbe(kind: Kind, options: ProbeOptions & { host?: Partial<HostOptions> } = {}) {
  const opened = await openHost(options.host);
  if (kind === 'thread') await opened.host.config.set('jailModules', false);
  const outcome = await opened.host.plugins.install(await probeSource(kind, options));
  // A Mosael server is told of no data folder, and uses its HOME.
  const dataDir = join(opened.home, kind === 'Mosael server' ? 'cache' : 'data', 'demo');
  const held = join(dataDir, 'held');
  return {
    ...opened,
    outcome,
    dataDir,
    look: (op: string, input: object = {}) => opened.call('demo__look', { op, ...input }),
    info: () => opened.host.plugins.info('demo'),
    status: async () => (await opened.host.plugins.info('demo')).status,
    /** Waits until this many `hold` calls have reached the plugin. */
    untilHeld: (count = 1) => expect.poll(() => existsSync(held) && readFileSync(held).length).toBe(count),
    letGo: () => writeFileSync(join(dataDir, 'go'), ''),
  };
}

export function errorOf(result: ToolResult) {
  if (result.ok) throw new Error(`The call succeeded: ${result.text}`);
  return result.error;
}

export function startHostProcess(home: string, calls: [string, object][], cwd?: string) {
  const child = spawn(process.execPath, [fixture('host-process.mjs'), JSON.stringify({ home, calls })], {
    cwd,
    env: TEST_ENV,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const [output, exited] = [text(child.stdout), once(child, 'exit')];
  return {
    child,
    exited,
    results: async (): Promise<ToolResult[]> => JSON.parse((await Promise.all([output, exited]))[0]),
  };
}

/** Each live process, with its parent. */
export function processes() {
  const parents = new Map<number, number>();
  for (const pid of readdirSync('/proc').map(Number).filter(Boolean)) {
    try {
      const [state, parent] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ');
      if (state !== 'Z') parents.set(pid, Number(parent));
    } catch {
      // It ended meanwhile.
    }
  }
  return parents;
}

export function descendantsOf(root: number, parents = processes()): number[] {
  return [...parents].flatMap(([pid, parent]) => (parent === root ? [pid, ...descendantsOf(pid, parents)] : []));
}
