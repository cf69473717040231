import { type FolderAccess, type PluginProcess, PlugyardError, type Sandbox } from '@plugyard/core';
import { checkSpec } from './check-spec.js';
import { Jail } from './jail/jail.js';
import type { JailOptions } from './jail/options.js';
import { clearLeftovers } from './process/leftovers.js';
import { spawnUnconfined } from './unconfined.js';

const DEFAULT_MEMORY_LIMIT_MB = 4096;

export interface SandboxOptions {
  access: FolderAccess;
  /** A folder that no plugin can touch, shared by all sandboxes and host processes of one home. */
  stateDir: string;
  /** For all processes of the sandbox together, private temporary files included. Only a jail enforces it. */
  memoryLimitMb?: number | undefined;
  /** Is told when a process is slowed, for printing in a loop or for crowding the CPU. */
  onWarning?: ((message: string) => void) | undefined;
  /** Without it, processes run unconfined. `{}` is a jail with no network. */
  jail?: JailOptions | undefined;
}

export interface ProcessSandbox extends Sandbox {
  /** What the latest process could do with this path of the host's. It explains an `ENOENT` or an `EROFS`. */
  accessTo(path: string): 'none' | 'read' | 'write';
  /** The name for which the jail's DNS gave out this virtual address. It explains an `ECONNREFUSED`. */
  hostBehind(address: string): string | undefined;
  /** Whether connections to this port get as far as the policy. */
  relaysPort(port: number): boolean;
  /** Asks the kernel now, in place of waiting for `onRefusedConnection`. Each refusal is told by only one of the two. */
  takeRefusedConnection(): boolean;
  /** Kills every process of this sandbox and refuses new ones. Safe to repeat. */
  close(): Promise<void>;
}

/** Makes the sandbox for one start of a plugin, and clears away what a killed host left running. */
export function createSandbox(options: SandboxOptions): ProcessSandbox {
  const { access, stateDir, memoryLimitMb = DEFAULT_MEMORY_LIMIT_MB } = options;
  const jail = options.jail && new Jail({ ...options.jail, access, stateDir, memoryLimitMb });
  const live = new Set<Promise<PluginProcess>>();
  let isClosed = false;
  clearLeftovers(stateDir);

  return {
    access,
    memoryLimitMb,
    holdsChildren: jail !== undefined,
    async spawn(given) {
      if (isClosed) throw new PlugyardError('START_FAILED', 'The plugin has been stopped.');
      const spec = { onWarning: options.onWarning, ...given };
      checkSpec(spec);
      const starting = jail ? jail.spawn(spec) : spawnUnconfined(spec, stateDir);
      const forget = (): boolean => live.delete(starting);
      live.add(starting);
      starting.then(({ exited }) => exited).then(forget, forget);
      return starting;
    },
    accessTo: (path) => jail?.accessTo(path) ?? 'write',
    hostBehind: (address) => jail?.network?.egress?.addresses.nameAt(address),
    relaysPort: (port) => !jail || jail.network?.egress?.ports.has(port) === true,
    takeRefusedConnection: () => jail?.network?.takeRefusedConnection() ?? false,
    async close() {
      isClosed = true;
      await Promise.allSettled([...live].map(async (starting) => (await starting).stop(0)));
      await jail?.close();
    },
  };
}
