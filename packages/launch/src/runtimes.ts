import {
  type Clock,
  isJavaScript,
  lazy,
  PlugyardError,
  type Runtime,
  type RuntimeSpec,
  type RuntimeSpecs,
} from '@plugyard/core';
import type { TextCache } from '@plugyard/script-runner';

/** All that a host needs to know about how a plugin runs. It asks these, and never the runtime's kind. */
export interface RuntimeTraits {
  /** Completes "It runs …", for the owner. `${KEY}` stands for a setting. */
  description: string;
  /**
   * Each call gets a process and a folder of its own. Such a plugin takes assets as files and may return `state` and
   * artifacts. Its manifest lists its tools, and a failed call counts against nothing else.
   */
  perCall?: boolean;
  /** It has work of its own between calls, such as timers, so a daemon keeps it running. */
  resident?: boolean;
  /** It is a module under Node's permission flags, which can also run in a thread of the host. */
  inProcess?: boolean;
  /** It cannot hold a number beyond a double's precision. */
  hasOnlyDoubles?: boolean;
  /** None of its code runs here: the host connects to this address, in which `${KEY}` stands for a setting. */
  address?: string;
}

export interface RuntimeDefinition<Kind extends keyof RuntimeSpecs = keyof RuntimeSpecs> {
  traits(spec: RuntimeSpec<Kind>): RuntimeTraits;
  /** Called once, on first use, so that a command loads only the runtime that it needs. */
  load(): Runtime | Promise<Runtime>;
}

export type RuntimeDefinitions = { [Kind in keyof RuntimeSpecs]?: RuntimeDefinition<Kind> };

export interface RuntimesOptions {
  env: Record<string, string | undefined>;
  clock?: Clock;
  /** Remembers where Python is, from one process to the next. */
  pythonCache?: TextCache;
  /** Further kinds, or replacements for the built-in ones. */
  custom?: RuntimeDefinitions;
}

export interface Runtimes {
  traitsOf(spec: RuntimeSpec): RuntimeTraits;
  load(spec: RuntimeSpec): Promise<Runtime>;
}

export function createRuntimes(options: RuntimesOptions): Runtimes {
  const definitions = new Map(
    Object.entries({ ...builtInRuntimes(options), ...options.custom }).map(([kind, given]) => {
      const definition = given as RuntimeDefinition;
      return [kind, { definition, load: lazy(async () => definition.load()) }];
    }),
  );
  // A home may hold a plugin that another program installed for a runtime of its own.
  return {
    traitsOf: (spec) => definitions.get(spec.kind)?.definition.traits(spec) ?? { description: `on ${spec.kind}` },
    load: ({ kind }) => definitions.get(kind)?.load() ?? Promise.reject(noSuchRuntime(kind)),
  };
}

function builtInRuntimes({ env, clock, pythonCache: cache }: RuntimesOptions): RuntimeDefinitions {
  const loadMcp = async (): Promise<Runtime> => (await import('@plugyard/mcp-supervisor')).mcpRuntime;
  return {
    module: {
      traits: ({ entry }) => ({
        description: `the module ${entry}, in process`,
        resident: true,
        inProcess: true,
        hasOnlyDoubles: true,
      }),
      load: async () => (await import('@plugyard/inproc-runtime')).moduleRuntime,
    },
    script: {
      traits: (spec) => ({
        description: `the script ${spec.entry}, once for each call`,
        perCall: true,
        hasOnlyDoubles: isJavaScript(spec),
      }),
      load: async () => (await import('@plugyard/script-runner')).createScriptRuntime({ env, clock, cache }),
    },
    'mcp-stdio': {
      traits: ({ command, args }) => ({ description: `an MCP server: ${[command, ...args].join(' ')}` }),
      load: loadMcp,
    },
    'mcp-http': {
      traits: ({ url }) => ({ description: `nothing here: its MCP server is at ${url}`, address: url }),
      load: loadMcp,
    },
  };
}

function noSuchRuntime(kind: string): PlugyardError {
  return new PlugyardError('INCOMPATIBLE', `This host has no runtime for plugins of the kind "${kind}".`, {
    hint: 'Use it from the program that installed it.',
  });
}
