import type { SettingValue } from '@plugyard/core';
import { findField } from '@plugyard/settings-migrate';
import { HOST_CONFIG, savedHostConfig } from '../settings/host-config.js';
import { LIMIT_FIELDS, LIMIT_ROWS, type LimitKey, type Limits, parseLimit } from '../settings/limits.js';
import type { Database } from '../store/database.js';
import type { InstanceRows } from '../store/instance-rows.js';
import type { Preferences } from '../store/preferences.js';
import type { Instance } from './instance.js';

export interface LimitView {
  key: LimitKey;
  label: string;
  description: string;
  value?: number;
  /** Where the value was set. */
  source: 'instance' | 'home' | 'default';
}

/** The instance's own value outranks the home's, and that the default. */
export function describeLimits(preferences: Preferences, { limits }: Instance): LimitView[] {
  const home = savedHostConfig(preferences) as Partial<Limits>;
  return LIMIT_ROWS.map(([key, row]) => ({
    key,
    label: row.label,
    description: row.description,
    value: limits[key] ?? home[key] ?? row.default,
    source: key in limits ? 'instance' : key in home ? 'home' : 'default',
  }));
}

export function limitsOf(preferences: Preferences, instance: Instance): Limits {
  return Object.fromEntries(describeLimits(preferences, instance).map(({ key, value }) => [key, value])) as Limits;
}

export function readLimits(rowsOf: InstanceRows): Partial<Limits> {
  const rows = rowsOf<{ key: string; value: number }>('SELECT * FROM limits ORDER BY key');
  return Object.fromEntries(rows.map(({ key, value }) => [key, value]));
}

/** Empty input goes back to the home's value. */
export function writeLimit(database: Database, instance: string, key: string, input: SettingValue): void {
  const field = findField({ ...HOST_CONFIG, fields: LIMIT_FIELDS }, key);
  const value = parseLimit(field, input);
  if (value === undefined) database.write('DELETE FROM limits WHERE instance = ? AND key = ?', instance, field.key);
  else database.write('REPLACE INTO limits VALUES (?, ?, ?)', instance, field.key, value);
}
