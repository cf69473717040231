import { type Launch, lazy, PlugyardError } from '@plugyard/core';
import type { JailStatus } from '@plugyard/process-sandbox';
import type { Instance } from '../instances/instance.js';
import { isFromFolder, type Package } from '../packages/packages.js';
import { readHostConfig } from '../settings/host-config.js';
import type { Environment } from '../store/home.js';
import type { Preferences } from '../store/preferences.js';

const SWITCHED_OFF = {
  available: false,
  cause: 'This host was made with "jail: false".',
  cure: 'Leave that option out.',
} as const;

interface Deps {
  env: Environment;
  preferences: Preferences;
  /** False behaves as a system with no jail does. */
  jail?: boolean;
}

/** Decides where each plugin's code runs, and never weakens that without the owner's consent. */
export class Confinement {
  readonly #deps: Deps;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  readonly jailStatus = lazy(async (): Promise<JailStatus> => {
    if (this.#deps.jail !== false)
      return (await import('@plugyard/process-sandbox')).probeJail({ searchPath: this.#deps.env.PATH });
    return SWITCHED_OFF;
  });

  /** A module from a folder runs in a thread if the owner has chosen that, or if there is no jail. */
  async runsInThread({ origin, traits }: Package): Promise<boolean> {
    if (!traits.inProcess || !isFromFolder(origin)) return false;
    if (this.#jailsModules && (await this.jailStatus()).available) return false;
    return (await import('@plugyard/inproc-runtime')).effectiveIsolation('thread') === 'thread';
  }

  /** The thread stands in for a missing jail only with the consent that any unjailed code needs. */
  async isolationOf(instance: Instance): Promise<Launch['isolation']> {
    const isAllowed = !this.#jailsModules || mayRunUnconfined(instance);
    return isAllowed && (await this.runsInThread(instance.package)) ? 'thread' : 'process';
  }

  get #jailsModules(): boolean {
    return readHostConfig(this.#deps.preferences).jailModules;
  }

  /**
   * Without the owner's consent the answer is yes even where there is no jail, and the start then fails. So a jail
   * that breaks after the install stops a plugin, and never lets it run unconfined.
   */
  async isJailed(instance: Instance): Promise<boolean> {
    return !mayRunUnconfined(instance) || (await this.jailStatus()).available;
  }

  /** Under `jail: false`, a process that needs the jail fails to start, as it does where there is none. */
  requireJail(launch: Launch): Launch {
    if (this.#deps.jail !== false) return launch;
    const { cause, cure } = SWITCHED_OFF;
    const spawn = (): Promise<never> => Promise.reject(new PlugyardError('SANDBOX_UNAVAILABLE', cause, { hint: cure }));
    return { ...launch, sandbox: { ...launch.sandbox, spawn } };
  }
}

export function mayRunUnconfined({
  unconfined,
  package: installed,
}: Pick<Instance, 'unconfined' | 'package'>): boolean {
  return unconfined === 'any' || (unconfined === 'folder' && isFromFolder(installed.origin));
}
