import type { SettingsSpec, SettingValue, SettingValues } from '@plugyard/core';
import { migrate, type SavedSettings } from '@plugyard/settings-migrate';
import type { Database } from '../store/database.js';
import { type InstanceRows, rowsOfOne } from '../store/instance-rows.js';

/** Reads and writes in one transaction, so that two writers of different keys never undo each other. */
export function saveValue(database: Database, instance: string, key: string, value: SettingValue | undefined): void {
  database.commit(() => {
    const { version, values } = readSaved(rowsOfOne(database, instance));
    const sql = 'UPDATE settings SET saved = ? WHERE instance = ? AND version = ?';
    database.run(sql, JSON.stringify({ ...values, [key]: value }), instance, version);
  });
}

/** The values that the instance would have under `spec`. */
export function valuesUnder(database: Database, instance: string, spec: SettingsSpec): SettingValues {
  return planSwitch(database, instance, spec).saved;
}

/** Puts the instance's values under `spec`. Those of other versions stay, for a rollback. */
export function switchValues(database: Database, instance: string, spec: SettingsSpec): void {
  database.commit(() => {
    const { saved, inherited } = planSwitch(database, instance, spec);
    const sql = 'REPLACE INTO settings VALUES (?, ?, ?, ?)';
    database.run(sql, instance, spec.version, JSON.stringify(saved), JSON.stringify(inherited));
    database.run('UPDATE instances SET settings_version = ? WHERE id = ?', spec.version, instance);
  });
}

/** The values of the instance's present settings version, or of the latest one up to `atMost`. */
export function readSaved(rowsOf: InstanceRows, atMost = Number.POSITIVE_INFINITY): SavedSettings {
  const row = rowsOf<{ version: number; saved: string }>(
    'SELECT instance, version, saved FROM settings JOIN instances ON id = instance WHERE version <= settings_version',
  )
    .toSorted((a, b) => b.version - a.version)
    .find(({ version }) => version <= atMost);
  return row ? { version: row.version, values: parse(row.saved) } : { version: 0, values: {} };
}

/**
 * Going down restores what that version had. Going up migrates the present values; and if the instance has been at
 * that version before, it gets back what it had there, apart from the keys that have been changed below it since.
 */
function planSwitch(
  database: Database,
  instance: string,
  spec: SettingsSpec,
): Record<'saved' | 'inherited', SettingValues> {
  const below = readSaved(rowsOfOne(database, instance), spec.version);
  const row = database.get<{ saved: string; inherited: string }>(
    'SELECT saved, inherited FROM settings WHERE instance = ? AND version = ?',
    instance,
    spec.version,
  );
  const known = { saved: parse(row?.saved), inherited: parse(row?.inherited) };
  if (below.version === spec.version) return known;

  const inherited = migrate(spec, below).values;
  const [before, now] = [new Map(Object.entries(known.inherited)), new Map(Object.entries(inherited))];
  const isChanged = ([key]: [string, SettingValue]): boolean => before.get(key) !== now.get(key);
  const kept = Object.entries(known.saved).filter((entry) => !isChanged(entry));
  return { saved: Object.fromEntries([...kept, ...[...now].filter(isChanged)]), inherited };
}

function parse(json = '{}'): SettingValues {
  return JSON.parse(json) as SettingValues;
}
