import type { Condition, Plugin, SettingField, SettingsSpec, SettingValue, SettingValues } from '@plugyard/core';

/**
 * What the plugin sees: its declared settings, secrets aside, each with the saved value if that fits and otherwise its
 * default. Never save the result, or today's defaults become the owner's choices.
 */
export function resolveValues(spec: SettingsSpec, saved: SettingValues): SettingValues {
  return Object.fromEntries(
    spec.fields.flatMap((field) => {
      const value = [saved[field.key], field.default].find((candidate) => fits(field, candidate));
      return value === undefined ? [] : [[field.key, value]];
    }),
  );
}

/** Whether `value` is of the field's type. Nothing fits a secret, which has no place among the values. */
export function fits(field: SettingField, value: unknown): value is SettingValue {
  switch (field.type) {
    case 'secret':
      return false;
    case 'enum':
      return field.options.some((option) => option.value === value);
    case 'number':
      return Number.isFinite(value);
    default:
      return typeof value === field.type;
  }
}

/** Reads own keys only, since a setting may be called `constructor`. */
export function valueAt<T>(values: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(values, key) ? values[key] : undefined;
}

/** Whether a `when` holds for the resolved `values`. An absent condition holds. */
export function holds(condition: Condition | undefined, values: SettingValues): boolean {
  if (!condition) return true;
  return condition.some((entry) =>
    Object.entries(entry).every(([key, listed]) => listed.includes(String(valueAt(values, key) ?? ''))),
  );
}

/** The variables that carry the resolved `values`. Secrets are not among them. Empty text leaves a variable unset. */
export function toVariables(spec: SettingsSpec, values: SettingValues): Record<string, string> {
  return Object.fromEntries(
    spec.fields.flatMap(({ key, type, variable }) => {
      if (variable === undefined || type === 'secret') return [];
      const value = valueAt(values, key) ?? '';
      if (type === 'boolean') return [[variable, value ? 'True' : 'False']];
      return value === '' ? [] : [[variable, String(value)]];
    }),
  );
}

/** Fills `{KEY}` and `{KEY:label}` from the resolved `values`. With no template, or an empty result, it is the plugin's name. */
export function instanceName(
  plugin: Pick<Plugin, 'name' | 'settings' | 'instanceNameTemplate'>,
  values: SettingValues,
): string {
  const name = plugin.instanceNameTemplate?.replace(/\{(\w+)(:label)?\}/g, (_match, key: string, asLabel?: string) => {
    const text = String(valueAt(values, key) ?? '');
    const options = plugin.settings.fields.find((field) => field.key === key)?.options;
    return (asLabel && options?.find((option) => option.value === text)?.label) || text;
  });
  // An unset value would leave the template's separator dangling, as in "Bucket · ".
  return name?.replace(/^[\s·:|-]+|[\s·:|-]+$/g, '') || plugin.name;
}
