import { describeFields, type FieldView } from '@plugyard/settings-migrate';
import type { Instance } from '../instances/instance.js';
import { type Change, changesBetween } from './changes.js';
import { afterSwitch, noEarlierVersion, type SwitchDeps } from './switch-version.js';

/** What a rollback would change. Secrets and data never change. */
export interface RollbackPreview {
  /** The version that it would go to. */
  version: string;
  changes: Change[];
  settings: ValueChange[];
}

/** `from` and `to` are for display. One is absent if that version has no such setting. */
export interface ValueChange {
  instance: string;
  key: string;
  label: string;
  from?: string;
  to?: string;
}

export async function previewRollback(deps: SwitchDeps, pluginId: string): Promise<RollbackPreview> {
  const { registry, configurations } = deps;
  const installed = registry.plugin(pluginId);
  if (!installed?.previous) throw noEarlierVersion(pluginId);
  const { current, previous, unconfined } = installed;
  const fieldsOf = async (instance: Instance): Promise<FieldView[]> =>
    describeFields(await configurations.setupOf(instance)).filter(({ type }) => type !== 'secret');
  const settings = await Promise.all(
    registry.instancesOf(pluginId).map(async (instance) => {
      const after = afterSwitch(deps, instance, previous, unconfined);
      return valueChanges(instance.id, await fieldsOf(instance), await fieldsOf(after));
    }),
  );
  return {
    version: previous.plugin.version,
    changes: changesBetween(registry, current, previous),
    settings: settings.flat(),
  };
}

/** A setting that only one version has is listed only if the owner gave it a value. */
function valueChanges(instance: string, before: FieldView[], after: FieldView[]): ValueChange[] {
  const labels = new Map([...after, ...before].map(({ key, label }) => [key, label]));
  return [...labels].flatMap(([key, label]) => {
    const [from, to] = [before, after].map((fields) => fields.find((field) => field.key === key));
    const isChanged = from && to ? from.value !== to.value : (from ?? to)?.source === 'owner';
    return isChanged
      ? { instance, key, label, ...(from && { from: from.display }), ...(to && { to: to.display }) }
      : [];
  });
}
