import { type JsonObject, type Launch, Scope } from '@plugyard/core';
import { moduleRuntime } from '@plugyard/inproc-runtime';
import { onTestFinished } from 'vitest';
import type { Files } from '../../../test/support/files.ts';
import { launchFor } from '../../../test/support/launch.ts';
import { mercuryManifest } from '../../../test/support/manifests.ts';

export const ISOLATIONS = ['thread', 'process'] as const;

export interface Options extends Partial<Launch> {
  manifest?: object;
  files?: Files;
}

/** A launch of `source`, whose manifest declares the tools `run` and `extra` and the command `greet`. */
export function launchModule(source: string, { manifest, files, ...overrides }: Options = {}) {
  const contributes = {
    tools: ['run', 'extra'].map((name) => ({ name, description: 'A tool for a test.' })),
    commands: [{ name: 'greet', description: 'A command for a test.' }],
  };
  return launchFor(
    { 'mercury-plugin.json': mercuryManifest({ contributes, ...manifest }), 'index.mjs': source, ...files },
    { isolation: 'thread', ...overrides },
  );
}

export async function startLaunch(launch: Launch, signal = new AbortController().signal) {
  const running = await moduleRuntime.start(launch, signal);
  onTestFinished(() => running.stop());
  const call = async (input: JsonObject = {}, { tool = 'run', timeoutMs = 30_000, signal }: CallOptions = {}) =>
    (await running.call({ tool, input, timeoutMs, scope: new Scope() }, signal)).result;
  return { running, call };
}

interface CallOptions {
  tool?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export async function start(source: string, options?: Options) {
  const { launch, seen } = await launchModule(source, options);
  return { launch, seen, ...(await startLaunch(launch)) };
}

/** Starts a plugin whose tool `run` evaluates the body of an async function, which sees `ctx`, `fs` and `signal`. */
export async function startEvaluator(options?: Options) {
  const plugin = await start(
    `import fs from 'node:fs';
    export function activate(ctx) {
      ctx.tools.register({ name: 'run', execute: ({ code }, { signal }) => eval('(async () => {' + code + '})()') });
    }`,
    options,
  );
  const run = (code: string, callOptions?: CallOptions) => plugin.call({ code }, callOptions);
  /** What the code returned, or else the error. */
  const value = async (code: string) => {
    const result = await run(code);
    return result.ok ? (result.data ?? result.text) : result.error;
  };
  return { ...plugin, run, value };
}
