import type { HostServices, Launch, OwnerAnswer, PluginProcess } from '@plugyard/core';
import type { HostOptions } from '@plugyard/host';
import type { ModuleLaunch } from '@plugyard/inproc-runtime';
import { PluginTime, SkippingClock } from './clocks.js';
import { FetchFixtures } from './fetch-fixtures.js';

/** All that a test puts in place of the world: time, the network behind `ctx.fetch`, and the owner. */
export class Rig {
  readonly hostClock = new SkippingClock();
  readonly pluginTime: PluginTime | undefined;
  readonly fixtures = new FetchFixtures();
  /** For `ctx.owner.ask`, in their order. */
  readonly ownerAnswers: OwnerAnswer[] = [];
  readonly processes = new Set<PluginProcess>();

  constructor(now: Date | undefined) {
    this.pluginTime = now && new PluginTime(now);
  }

  get hostOptions(): Pick<HostOptions, 'clock' | 'services' | 'adaptLaunch'> {
    const askOwner: HostServices['askOwner'] = async () => this.ownerAnswers.shift() ?? { status: 'unavailable' };
    return { clock: this.hostClock, services: { askOwner }, adaptLaunch: (launch) => this.#adapt(launch) };
  }

  #adapt(launch: Launch): ModuleLaunch {
    const spawn: Launch['sandbox']['spawn'] = async (spec) => {
      const child = await launch.sandbox.spawn(spec);
      this.processes.add(child);
      void child.exited.then(() => this.processes.delete(child));
      return child;
    };
    return {
      ...launch,
      sandbox: { ...launch.sandbox, spawn },
      fetch: launch.plugin.runtime.kind === 'module' ? this.fixtures.fetchFor(launch) : launch.fetch,
      manualTime: this.pluginTime,
    };
  }
}
