import { lazy, PlugyardError } from '@plugyard/core';
import type { JailStatus, ProcessSandbox, SandboxOptions } from '@plugyard/process-sandbox';
import type { Context } from '../context.js';
import { isFromFolder, type Package } from '../installs/packages.js';
import { readHostConfig } from '../settings/host-config.js';
import type { Instance } from './instance.js';

const SWITCHED_OFF = {
  available: false,
  cause: 'This host was made with "jail: false".',
  cure: 'Leave that option out.',
} as const;

/** Decides where each plugin's code runs, and never weakens that without the owner's word. */
export class Confinement {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  readonly jailStatus = lazy(async (): Promise<JailStatus> => {
    if (this.#context.options.jail !== false)
      return (await import('@plugyard/process-sandbox')).probeJail({ searchPath: this.#context.env.PATH });
    return SWITCHED_OFF;
  });

  async runsInThread({ origin, plugin }: Package): Promise<boolean> {
    if (plugin.runtime.kind !== 'module' || !isFromFolder(origin)) return false;
    if (readHostConfig(this.#context.preferences).jailModules) return false;
    return (await import('@plugyard/inproc-runtime')).effectiveIsolation('thread') === 'thread';
  }

  /**
   * Without the owner's consent the answer is yes even where there is no jail, and the start then fails. So a jail
   * that breaks after the install stops a plugin, and does not set it free.
   */
  async isJailed(instance: Instance): Promise<boolean> {
    return !mayRunUnconfined(instance) || (await this.jailStatus()).available;
  }

  /** Under `jail: false`, a process that needs the jail fails to start, as it does where there is none. */
  async createSandbox(options: SandboxOptions): Promise<ProcessSandbox> {
    const sandbox = (await import('@plugyard/process-sandbox')).createSandbox(options);
    if (!options.jail || this.#context.options.jail !== false) return sandbox;
    const { cause, cure } = SWITCHED_OFF;
    return { ...sandbox, spawn: () => Promise.reject(new PlugyardError('SANDBOX_UNAVAILABLE', cause, { hint: cure })) };
  }
}

export function mayRunUnconfined({
  unconfined,
  package: installed,
}: Pick<Instance, 'unconfined' | 'package'>): boolean {
  return unconfined === 'any' || (unconfined === 'folder' && isFromFolder(installed.origin));
}
