import { type FolderAccess, type PluginProcess, PlugyardError, type Sandbox } from '@plugyard/core';
import type { JailOptions } from './jail/options.js';
import { clearLeftovers } from './process/leftovers.js';
import { spawnUnconfined } from './unconfined.js';

const DEFAULT_MEMORY_LIMIT_MB = 4096;

export interface SandboxOptions {
  access: FolderAccess;
  /** A folder that no plugin can touch, shared by all sandboxes and host processes of one home. */
  stateDir: string;
  memoryLimitMb?: number | undefined;
  /** Without it, processes run unconfined. `{}` is a jail with no network. */
  jail?: JailOptions | undefined;
}

export interface ProcessSandbox extends Sandbox {
  /** Ends every process of this sandbox and refuses new ones. Safe to repeat. */
  close(): Promise<void>;
}

/** Makes the sandbox for one start of a plugin, and clears away what a killed host left running. */
export function createSandbox(options: SandboxOptions): ProcessSandbox {
  const { access, stateDir, memoryLimitMb = DEFAULT_MEMORY_LIMIT_MB } = options;
  const live = new Set<Promise<PluginProcess>>();
  let isClosed = false;
  clearLeftovers(stateDir);

  return {
    access,
    memoryLimitMb,
    async spawn(spec) {
      if (isClosed) throw new PlugyardError('START_FAILED', 'The plugin has been stopped.');
      if (options.jail) throw new PlugyardError('SANDBOX_UNAVAILABLE', 'This build has no jail.');
      const starting = spawnUnconfined(spec, stateDir);
      const forget = (): boolean => live.delete(starting);
      live.add(starting);
      starting.then(({ exited }) => exited).then(forget, forget);
      return starting;
    },
    async close() {
      isClosed = true;
      await Promise.allSettled([...live].map(async (starting) => (await starting).stop(0)));
    },
  };
}
