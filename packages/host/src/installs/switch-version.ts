import { PlugyardError, Scope, toErrorInfo } from '@plugyard/core';
import { NO_FAILURES } from '../instances/failure-budget.js';
import { type Instance, isResident, type UnconfinedConsent } from '../instances/instance.js';
import type { Run } from '../instances/run.js';
import type { Parts } from '../parts.js';
import { switchValues, valuesUnder } from '../settings/saved-values.js';
import type { Package } from './packages.js';

const SWITCH_WHILE_OFF = 'If it only needs new settings, turn it off, switch, set it up and turn it on again.';

/**
 * Makes `next` the plugin's current version. If that replaces another, every instance that can run must first start
 * on the new one; until then, and if one does not, the old version goes on serving. Version and settings then switch
 * in one transaction, so a process that is killed at any point leaves one whole version active.
 * Run it in the plugin's turn of `packages.switches`.
 */
export async function switchVersion(
  parts: Parts,
  next: Package,
  { unconfined, signal }: { unconfined: UnconfinedConsent | undefined; signal: AbortSignal },
): Promise<void> {
  const { registry, fleet } = parts;
  const instances = registry.instancesOf(next.plugin.id);
  const wasUp = new Set(instances.map(({ id }) => id).filter((id) => fleet.statusOf(id) !== 'stopped'));
  const trials = new Set<Run>();
  const pauses = new Scope();
  try {
    for (const instance of instances) {
      // A channel holds an account's one session, so two versions of it must never run side by side.
      if (instance.plugin.channel) pauses.defer(await fleet.pause(instance.id));
      const trial = await tryStart(parts, onPackage(parts, instance, next, unconfined), instance.package, signal);
      if (trial) trials.add(trial);
    }
    signal.throwIfAborted();
    commit(parts, next, unconfined, instances.length > 0);
    for (const trial of trials) {
      const { id, plugin } = trial.config.instance;
      if (!wasUp.has(id) && !isResident(plugin)) continue;
      trials.delete(trial);
      await fleet.adopt(trial);
    }
  } finally {
    await Promise.all([...trials].map((trial) => trial.stop()));
    await pauses.close();
    for (const { id, plugin } of instances) await (plugin.channel && wasUp.has(id) ? fleet.start(id) : fleet.sync(id));
  }
}

/** Swaps the plugin's current version and its previous one. */
export async function rollBack(parts: Parts, pluginId: string, signal: AbortSignal): Promise<void> {
  const { registry, packages, context } = parts;
  await packages.switches.run(pluginId, async () => {
    // Found and held in one transaction, or an update in another process could clear the folder in between.
    const { previous, unconfined, release } = context.database.batch(() => {
      const installed = registry.plugin(pluginId);
      if (!installed?.previous) {
        throw new PlugyardError('NOT_FOUND', `${pluginId} has no earlier version to go back to.`, {
          hint: 'One is kept from its next update on.',
        });
      }
      return { ...installed, previous: installed.previous, release: context.workspace.hold(installed.previous.folder) };
    });
    await switchVersion(parts, previous, { unconfined, signal }).finally(release);
  });
  await packages.collectGarbage();
}

/** The instance as it will be after the switch. A new version gets a new failure budget, but stays off if the owner said so. */
function onPackage(
  { context }: Parts,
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
    saved: valuesUnder(context.database, instance.id, next.plugin.settings),
  };
}

async function tryStart(
  { configurations, fleet }: Parts,
  instance: Instance,
  current: Package,
  signal: AbortSignal,
): Promise<Run | undefined> {
  const config = await configurations.of(instance);
  if (config.obstacle) return undefined;
  try {
    return await fleet.tryOut(config, signal);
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

function commit(
  { context, registry, packages }: Parts,
  next: Package,
  unconfined: UnconfinedConsent | undefined,
  isReplacing: boolean,
): void {
  const { database } = context;
  const { id, version, settings } = next.plugin;
  database.commit(() => {
    const before = registry.plugin(id);
    // Another process may have uninstalled it during the trial start.
    if (isReplacing && !before) throw uninstalledMeanwhile(id);
    // Changed files under the same version replace the copy, and leave the way back as it was.
    const previous = before?.current.plugin.version === version ? before.previous : before?.current;
    packages.save(next);
    database.run(
      'REPLACE INTO plugins VALUES (?, ?, ?, ?)',
      id,
      next.folder,
      previous?.folder ?? null,
      unconfined ?? null,
    );
    if (registry.instanceIds(id).length === 0) registry.create(id, next);
    for (const instance of registry.instancesOf(id)) {
      switchValues(database, instance.id, settings);
      if (instance.disabled?.by !== 'owner') registry.setDisabled(instance.id, undefined);
    }
  });
}

export function uninstalledMeanwhile(id: string): PlugyardError {
  return new PlugyardError('NOT_FOUND', `${id} was uninstalled while its update was waiting.`, {
    hint: 'Nothing was changed. If you want it back, install it.',
  });
}
