import type { Plugin, SettingField, SettingValue, SettingValues } from '@plugyard/core';
import { resolveValues, valueAt } from './values.js';

/** How one instance is set up. It names secrets and never holds one. */
export interface SettingsContext {
  plugin: Pick<Plugin, 'name' | 'settings' | 'permissions'>;
  /** What the owner set, without defaults. */
  saved: SettingValues;
  /** The variable names of the secrets that have a value, from whatever source. */
  secrets: readonly string[];
  /** The ids of the providers that have a key. */
  providers: readonly string[];
  /** The host's own check of an answer, such as that a folder exists. It gives the value to save, or throws. */
  refine?: (field: SettingField, value: SettingValue) => SettingValue;
}

/** The part of it that says what each setting holds. */
export type ValuesContext = Pick<SettingsContext, 'saved' | 'secrets'> & { plugin: Pick<Plugin, 'settings'> };

/** One change for the host to save. */
export interface SettingWrite {
  key: string;
  /** Present for a secret: the name to seal `value` under. */
  secret?: string;
  /** `undefined` clears it. */
  value: SettingValue | undefined;
}

export function toWrite(field: SettingField, value: SettingValue | undefined): SettingWrite {
  return { key: field.key, ...(field.type === 'secret' && { secret: secretName(field) }), value };
}

/** The context as it will be once the host has saved `write`. */
export function withWrite(context: SettingsContext, { key, secret, value }: SettingWrite): SettingsContext {
  if (secret !== undefined) {
    const others = context.secrets.filter((name) => name !== secret);
    return { ...context, secrets: value === undefined ? others : [...others, secret] };
  }
  const { [key]: _previous, ...others } = context.saved;
  return { ...context, saved: value === undefined ? others : { ...others, [key]: value } };
}

export function valuesOf({ plugin, saved }: ValuesContext): SettingValues {
  return resolveValues(plugin.settings, saved);
}

/** `false` and `0` fill a field. Empty text does not, unless it is an enum's option. */
export function isFilled(field: SettingField, values: SettingValues, secrets: readonly string[]): boolean {
  if (field.type === 'secret') return secrets.includes(secretName(field));
  const value = valueAt(values, field.key);
  return value !== undefined && (value !== '' || field.type === 'enum');
}

function secretName(field: SettingField): string {
  return field.variable ?? field.key;
}
