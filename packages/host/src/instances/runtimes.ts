import { lazy, type Runtime, type RuntimeSpec } from '@plugyard/core';
import type { TextCache } from '@plugyard/script-runner';
import type { Context } from '../context.js';

export type Runtimes = Record<RuntimeSpec['kind'], () => Promise<Runtime>>;

/** Each is loaded on first use, so that a command pays only for the kind of plugin that it runs. */
export function createRuntimes(context: Context): Runtimes {
  const { env, clock } = context;
  const mcp = lazy(async () => (await import('@plugyard/mcp-supervisor')).mcpRuntime);
  return {
    module: lazy(async () => (await import('@plugyard/inproc-runtime')).moduleRuntime),
    script: lazy(async () =>
      (await import('@plugyard/script-runner')).createScriptRuntime({ env, clock, cache: pythonCache(context) }),
    ),
    'mcp-stdio': mcp,
    'mcp-http': mcp,
  };
}

function pythonCache({ preferences }: Context): TextCache {
  return { get: () => preferences.get<string>('cache:python'), set: (text) => preferences.set('cache:python', text) };
}
