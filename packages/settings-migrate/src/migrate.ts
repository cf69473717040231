import type { MigrationStep, SettingsSpec, SettingValue, SettingValues } from '@plugyard/core';
import { valueAt } from './values.js';

/** What the owner set, and the `settings.version` that it was set under. */
export interface SavedSettings {
  version: number;
  values: SettingValues;
}

/**
 * Brings saved values up to the spec's version. A value that no step mentions is kept, declared or not.
 * Steps cannot be undone, so values of a later version come back as they are: a rollback restores the host's copy.
 */
export function migrate(spec: SettingsSpec, saved: SavedSettings): SavedSettings {
  if (saved.version >= spec.version) return saved;
  const values = new Map(Object.entries(saved.values));
  const due = spec.migrations.filter(({ to }) => to > saved.version && to <= spec.version);
  for (const step of due.sort((a, b) => a.to - b.to)) applyStep(step, values);
  return { version: spec.version, values: Object.fromEntries(values) };
}

function applyStep({ rename, remove, mapValues }: MigrationStep, values: Map<string, SettingValue>): void {
  for (const [from, to] of Object.entries(rename)) {
    const value = values.get(from);
    values.delete(from);
    if (value !== undefined && !values.has(to)) values.set(to, value);
  }
  for (const key of remove) values.delete(key);
  for (const [key, mapping] of Object.entries(mapValues)) {
    const mapped = values.has(key) ? valueAt(mapping, String(values.get(key))) : undefined;
    if (mapped !== undefined) values.set(key, mapped);
  }
}
