import type { Clock } from '@plugyard/core';
import { type Instance, isResident } from '../instances/instance.js';
import { limitsOf } from '../instances/limits.js';
import type { Registry } from '../instances/registry.js';
import type { ReportError } from '../log/events.js';
import type { Preferences } from '../store/preferences.js';
import type { Run } from './run.js';

export interface IdleDeps {
  registry: Registry;
  preferences: Preferences;
  clock: Clock;
  report: ReportError;
}

/** Finds the servers that have gone unused for their `idleMinutes`. A call only notes the time, and sets no timer. */
export class IdleTimers {
  readonly #deps: IdleDeps;
  readonly #onIdle: (id: string) => void;
  readonly #cancels = new Map<string, () => void>();

  constructor(deps: IdleDeps, onIdle: (id: string) => void) {
    this.#deps = deps;
    this.#onIdle = onIdle;
  }

  /** Call it whenever the instance's run or its limits have changed. */
  watch(id: string, run: Run | undefined): void {
    this.#cancels.get(id)?.();
    this.#cancels.delete(id);
    if (!run || !mayIdle(run.config.instance)) return;
    const { clock, report } = this.#deps;
    const check = (): void => {
      try {
        const leftMs = this.#timeLeft(run);
        if (leftMs > 0) this.watch(id, run);
        else this.#onIdle(id);
      } catch (error) {
        report(error);
      }
    };
    const leftMs = this.#timeLeft(run);
    if (leftMs < Infinity) this.#cancels.set(id, clock.after(Math.max(leftMs, 0), check));
  }

  #timeLeft(run: Run): number {
    const { registry, preferences } = this.#deps;
    const { instance } = run.config;
    const { idleMinutes } = limitsOf(preferences, registry.find(instance.id) ?? instance);
    return idleMinutes === 0 ? Infinity : idleMinutes * 60_000 - (run.idleMs ?? 0);
  }
}

/** A script or a remote server has no process to stop. On the host's own network, a server's ports cannot be seen. */
function mayIdle(instance: Instance): boolean {
  const { perCall, address } = instance.package.traits;
  const mayListenUnseen = instance.grants.some(({ kind }) => kind === 'host-network');
  return !isResident(instance) && !perCall && address === undefined && !mayListenUnseen;
}
