import type { SettingsSpec, SettingValue, SettingValues } from '@plugyard/core';
import { migrate, type SavedSettings } from '@plugyard/settings-migrate';
import type { Database } from '../store/database.js';

/** Reads and writes in one transaction, so that two writers of different keys never undo each other. */
export function saveValue(database: Database, instance: string, key: string, value: SettingValue | undefined): void {
  database.commit(() => {
    const { version, values } = readSaved(database, instance);
    writeSaved(database, instance, version, { ...values, [key]: value });
  });
}

/**
 * The values that the instance would have under `spec`. Going up migrates the present ones. Going down restores what
 * that version had, or else what the nearest earlier one had, migrated.
 */
export function valuesUnder(database: Database, instance: string, spec: SettingsSpec): SettingValues {
  return migrate(spec, readSaved(database, instance, spec.version)).values;
}

/** Puts the instance's values under `spec`. Those of other versions stay, for a rollback. */
export function switchValues(database: Database, instance: string, spec: SettingsSpec): void {
  database.commit(() => {
    writeSaved(database, instance, spec.version, valuesUnder(database, instance, spec));
    database.run('UPDATE instances SET settings_version = ? WHERE id = ?', spec.version, instance);
  });
}

/** The values of the instance's present settings version, or of the latest one up to `atMost`. */
export function readSaved(database: Database, instance: string, atMost = Number.MAX_SAFE_INTEGER): SavedSettings {
  const row = database.get<{ version: number; saved: string }>(
    `SELECT version, saved FROM settings JOIN instances ON id = instance
     WHERE instance = ? AND version <= min(settings_version, ?) ORDER BY version DESC`,
    instance,
    atMost,
  );
  return row
    ? { version: row.version, values: JSON.parse(row.saved) as SettingValues }
    : { version: atMost, values: {} };
}

function writeSaved(database: Database, instance: string, version: number, values: Partial<SettingValues>): void {
  database.run('REPLACE INTO settings VALUES (?, ?, ?)', instance, version, JSON.stringify(values));
}
