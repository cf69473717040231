import { spawnSync } from 'node:child_process';
import {
  type Clock,
  type JsonObject,
  type Launch,
  type PluginProcess,
  type ProcessSpec,
  type Reply,
  type Runtime,
  type RuntimeCall,
  Scope,
} from '@plugyard/core';
import { createScriptRuntime, findPython } from '@plugyard/script-runner';
import { onTestFinished } from 'vitest';
import type { Files } from '../../../test/support/files.ts';
import { launchFor } from '../../../test/support/launch.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';

let remembered: string | undefined;
const search = { env: process.env, cache: { get: () => remembered, set: (text: string) => (remembered = text) } };
export const python = await findPython(search);
export const runtimeWith = (clock?: Clock) => createScriptRuntime({ ...search, clock });

/** A script that has `request`, `input`, `out` (its output folder), `say(line)` and `answer(output, **rest)`. */
export const py = (body: string) => `import json, os, sys, time
request = json.load(sys.stdin)
input, out = request["input"], os.environ["MOSAEL_PLUGIN_OUTPUT_DIR"]
def say(line): print(json.dumps(line, ensure_ascii=False), flush=True)
def answer(output, **rest): say({"ok": True, "output": output, **rest})
${body}
`;

interface Options {
  entry?: string;
  runtime?: Runtime;
  launch?: Partial<Launch>;
}

/** Starts a plugin with the tools `run` and, streaming, `flow`. `spawned` lists every process that it starts. */
export async function startScript(source: string | Files, options: Options = {}) {
  const { entry = 'main.py', runtime = runtimeWith() } = options;
  const declare = [
    { name: 'run', description: 'Runs.' },
    { name: 'flow', description: 'Streams.', stream: true },
  ];
  const manifest = mosaelManifest({ runtime: { kind: 'process', entry }, tools: { expose: 'all', declare } });
  const files = typeof source === 'string' ? { [entry]: source } : source;
  const { launch, seen } = await launchFor({ 'mosael.plugin.json': manifest, ...files }, options.launch);

  const spawned: { spec: ProcessSpec; child: PluginProcess; hasExited: boolean }[] = [];
  const spawn = async (spec: ProcessSpec) => {
    const record = { spec, child: await launch.sandbox.spawn(spec), hasExited: false };
    void record.child.exited.then(() => (record.hasExited = true));
    spawned.push(record);
    return record.child;
  };
  const plugin = await runtime.start(
    { ...launch, sandbox: { ...launch.sandbox, spawn } },
    new AbortController().signal,
  );
  onTestFinished(() => plugin.stop());

  const call = (input: JsonObject = {}, { signal, ...rest }: Partial<RuntimeCall> & { signal?: AbortSignal } = {}) =>
    plugin.call({ tool: 'run', input, timeoutMs: 50_000, scope: new Scope(), ...rest }, signal);
  const alive = () => spawned.filter(({ hasExited }) => !hasExited);
  return { plugin, launch, seen, call, spawned, alive };
}

/** The reply of a script that prints `stdout` as it is. */
export async function replyTo(stdout: string | object, tool = 'run') {
  const { call } = await startScript(py('sys.stdout.write(input["stdout"])'));
  return call({ stdout: typeof stdout === 'string' ? stdout : JSON.stringify(stdout) }, { tool });
}

export function dataOf({ result }: Reply) {
  if (!result.ok) throw new Error(`The call failed: ${result.error.message}`);
  return result.data as Record<string, any>;
}

export function errorOf({ result }: Reply) {
  if (result.ok) throw new Error(`The call succeeded: ${result.text}`);
  return result.error;
}

export function makeVenv(dir: string) {
  spawnSync(python.executable, ['-m', 'venv', '--without-pip', dir]);
}

/** A clock whose timers fire only when they are told to. */
export function manualClock() {
  const timers = new Set<{ delayMs: number; task: () => void }>();
  const pending = (delayMs: number) => [...timers].filter((timer) => timer.delayMs === delayMs);
  return {
    now: () => 0,
    after(delayMs: number, task: () => void) {
      const timer = { delayMs, task };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    pending,
    fire(delayMs: number) {
      for (const timer of pending(delayMs)) if (timers.delete(timer)) timer.task();
    },
  };
}
