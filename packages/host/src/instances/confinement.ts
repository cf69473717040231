import { lazy } from '@plugyard/core';
import type { JailStatus } from '@plugyard/process-sandbox';
import type { Context } from '../context.js';
import { isFromFolder, type Package } from '../installs/packages.js';
import { readHostConfig } from '../settings/host-config.js';
import type { Instance } from './instance.js';

/** Decides where each plugin's code runs, and never weakens that without the owner's word. */
export class Confinement {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  readonly jailStatus = lazy(async (): Promise<JailStatus> => {
    if (this.#context.options.jail !== false)
      return (await import('@plugyard/process-sandbox')).probeJail({ searchPath: this.#context.env.PATH });
    return { available: false, cause: 'This host was made with "jail: false".', cure: 'Leave that option out.' };
  });

  /** Whether a module may run in a thread of the host. */
  allowsThread({ origin }: Package): boolean {
    return isFromFolder(origin) && !readHostConfig(this.#context.preferences).jailModules;
  }

  /**
   * Without the owner's consent the answer is yes even where there is no jail, and the start then fails. So a jail
   * that breaks after the install stops a plugin, and does not set it free.
   */
  async isJailed(instance: Instance): Promise<boolean> {
    return !mayRunUnconfined(instance) || (await this.jailStatus()).available;
  }
}

export function mayRunUnconfined({
  unconfined,
  package: installed,
}: Pick<Instance, 'unconfined' | 'package'>): boolean {
  return unconfined === 'any' || (unconfined === 'folder' && isFromFolder(installed.origin));
}
