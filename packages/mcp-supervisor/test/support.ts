import { fileURLToPath } from 'node:url';
import { type JsonObject, type Launch, type RuntimeCall, Scope } from '@plugyard/core';
import { mcpRuntime } from '@plugyard/mcp-supervisor';
import { buildSync } from 'esbuild';
import { expect, onTestFinished } from 'vitest';
import type { Files } from '../../../test/support/files.ts';
import { launchFor } from '../../../test/support/launch.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';

export const never = new AbortController().signal;

export async function start(files: Files, overrides: Partial<Launch> = {}) {
  const { launch, seen } = await launchFor(files, overrides);
  return { ...(await startLaunch(launch)), launch, seen };
}

export async function startLaunch(launch: Launch) {
  const plugin = await mcpRuntime.start(launch, never);
  onTestFinished(() => plugin.stop());
  const call = async (
    tool: string,
    input: JsonObject = {},
    more: Partial<RuntimeCall> & { signal?: AbortSignal } = {},
  ) => (await plugin.call({ tool, input, timeoutMs: 50_000, scope: new Scope(), ...more }, more.signal)).result;
  const toolNames = async () => (await plugin.listTools(never)).map(({ name }) => name);
  return { plugin, call, toolNames };
}

export function stdioManifest(command: string, ...args: string[]) {
  return { 'mosael.plugin.json': mosaelManifest({ runtime: { kind: 'mcp', command, args } }) };
}

/** A hand-written server. `setup` is source that may replace any member of `methods` or add to `tools`. */
export function handWritten(setup = '') {
  return {
    ...stdioManifest('node', 'server.mjs'),
    'server.mjs': `
      import fs from 'node:fs';
      import { createInterface } from 'node:readline';
      const write = (data) => process.stdout.write(data);
      const send = (message) => write(JSON.stringify({ jsonrpc: '2.0', ...message }) + '\\n');
      const text = (text) => ({ content: [{ type: 'text', text }] });
      const received = [];
      const tools = {
        echo: (input) => text(input.text),
        give: (input) => input.result,
        hang: () => console.error('hanging'),
        received: () => ({ structuredContent: { received } }),
      };
      const methods = {
        initialize: () => ({}),
        'tools/call': ({ name, arguments: input }, message) => tools[name](input, message),
      };
      ${setup};
      createInterface({ input: process.stdin }).on('line', async (line) => {
        const message = JSON.parse(line);
        received.push(message);
        try {
          const result = await methods[message.method]?.(message.params, message);
          if (message.id && result !== undefined) send({ id: message.id, result });
        } catch (error) {
          send({ id: message.id, error });
        }
      });`,
  };
}

/** A package with `source` and all that it imports in one file, since a jailed server sees nothing else. */
export function bundled(source: string) {
  const { outputFiles } = buildSync({
    stdin: { contents: source, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'node',
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
  });
  return { ...stdioManifest('node', 'server.mjs'), 'server.mjs': outputFiles[0]!.text };
}

export function failed(code: string, message = '') {
  return { ok: false, error: { code, message: expect.stringContaining(message) } };
}
