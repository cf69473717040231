import { PlugyardError, Scope, toErrorInfo } from '@plugyard/core';
import type { Catalog } from '../catalog/catalog.js';
import { movePins } from '../catalog/pins.js';
import type { Configurations } from '../instances/configuration.js';
import { NO_FAILURES } from '../instances/failure-budget.js';
import { type Instance, isResident, type UnconfinedConsent } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import { valuesUnder } from '../instances/saved-values.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { Run } from '../lifecycle/run.js';
import { isIntact } from '../packages/integrity.js';
import type { Package, Packages } from '../packages/packages.js';
import type { SwitchQueue } from '../packages/switch-queue.js';
import type { Database } from '../store/database.js';
import type { Workspace } from '../store/workspace.js';

const SWITCH_WHILE_OFF = 'If it only needs new settings, turn it off, switch, set it up and turn it on again.';

export interface SwitchDeps {
  database: Database;
  catalog: Catalog;
  workspace: Workspace;
  registry: Registry;
  packages: Packages;
  switches: SwitchQueue;
  configurations: Configurations;
  lifecycle: Lifecycle;
}

/**
 * Makes `next` the plugin's current version. If that replaces another, every instance that can run must first start
 * on the new one; until then, and if one does not, the old version goes on serving. Version and settings then switch
 * in one transaction, so a process that is killed at any point leaves one whole version active.
 * `setUp` writes new settings and grants in that transaction. A start without them would prove nothing, so none is tried.
 * Run it inside `switches.run` for this plugin.
 */
export async function switchVersion(
  deps: SwitchDeps,
  next: Package,
  { unconfined, signal, setUp }: { unconfined: UnconfinedConsent | undefined; signal: AbortSignal; setUp?: () => void },
): Promise<void> {
  const { database, registry, lifecycle } = deps;
  const instances = registry.instancesOf(next.plugin.id);
  const wasUp = new Set(instances.map(({ id }) => id).filter((id) => lifecycle.statusOf(id) !== 'stopped'));
  const trials = new Set<Run>();
  const pauses = new Scope();
  try {
    for (const instance of instances) {
      // A channel holds an account's one session, so two versions of it must never run side by side.
      if (instance.plugin.channel) pauses.defer(await lifecycle.pause(instance.id));
      if (setUp) continue;
      const trial = await tryStart(deps, afterSwitch(deps, instance, next, unconfined), instance.package, signal);
      if (trial) trials.add(trial);
    }
    signal.throwIfAborted();
    database.commit(() => {
      // Another process may have uninstalled it during the trial start.
      if (instances.length > 0 && !registry.plugin(next.plugin.id)) throw uninstalledMeanwhile(next.plugin.id);
      for (const { config, offer } of trials)
        if (offer.current) movePins(deps, registry.get(config.instance.id), offer.current.table);
      registry.activate(next, unconfined);
      setUp?.();
    });
    for (const trial of trials) {
      const { instance } = trial.config;
      if (!wasUp.has(instance.id) && !isResident(instance)) continue;
      trials.delete(trial);
      await lifecycle.adopt(trial);
    }
  } finally {
    await Promise.all([...trials].map((trial) => trial.stop()));
    await pauses.close();
    for (const { id, plugin } of instances)
      await (plugin.channel && wasUp.has(id) ? lifecycle.start(id) : lifecycle.syncUntil(id, signal));
  }
}

/** Swaps the plugin's current version and its previous one. */
export async function rollBack(deps: SwitchDeps, pluginId: string, signal: AbortSignal): Promise<void> {
  const { database, workspace, registry, packages, switches } = deps;
  await switches.run(pluginId, async () => {
    // Read and held in one transaction, so that an update in another process cannot delete the folder in between.
    const { previous, unconfined, release } = database.batch(() => {
      const installed = registry.plugin(pluginId);
      if (!installed?.previous) throw noEarlierVersion(pluginId);
      return { ...installed, previous: installed.previous, release: workspace.hold(installed.previous.folder) };
    });
    try {
      if (!(await isIntact(previous))) {
        throw new PlugyardError(
          'CHECKSUM_MISMATCH',
          `The files of ${pluginId} ${previous.plugin.version} are damaged.`,
          {
            hint: 'Nothing was changed. To go back to that version, install it again.',
          },
        );
      }
      await switchVersion(deps, previous, { unconfined, signal });
    } finally {
      release();
    }
  });
  await packages.collectGarbage();
}

/** The instance as it will be after the switch. A new version gets a new failure budget, but stays off if the owner said so. */
export function afterSwitch(
  { database }: SwitchDeps,
  instance: Instance,
  next: Package,
  unconfined: UnconfinedConsent | undefined,
): Instance {
  return {
    ...instance,
    package: next,
    plugin: next.plugin,
    unconfined,
    disabled: instance.disabled?.by === 'owner' ? instance.disabled : undefined,
    failures: NO_FAILURES,
    saved: valuesUnder(database, instance.id, next.plugin.settings),
  };
}

async function tryStart(
  { configurations, lifecycle }: SwitchDeps,
  instance: Instance,
  current: Package,
  signal: AbortSignal,
): Promise<Run | undefined> {
  const config = await configurations.of(instance);
  if (config.blocker) return undefined;
  try {
    return await lifecycle.trialStart(config, signal);
  } catch (error) {
    signal.throwIfAborted();
    const { code, message, hint, remedy } = toErrorInfo(error);
    const { id, plugin } = instance;
    throw new PlugyardError(
      code,
      `Version ${plugin.version} of ${id} does not start, so ${current.plugin.version} stays. ${message}`,
      {
        hint: remedy ? hint : [hint, SWITCH_WHILE_OFF].filter(Boolean).join('\n'),
        remedy: remedy ?? { action: 'disable', instance: id },
        cause: error,
      },
    );
  }
}

export function uninstalledMeanwhile(id: string): PlugyardError {
  return new PlugyardError('NOT_FOUND', `${id} was uninstalled while its update was waiting.`, {
    hint: 'Nothing was changed. If you want it back, install it.',
  });
}

export function noEarlierVersion(id: string): PlugyardError {
  return new PlugyardError('NOT_FOUND', `${id} has no earlier version to go back to.`, {
    hint: 'One is kept from its next update on.',
  });
}
