import { nearest, PlugyardError, type SettingField, type SettingsSpec, truncate } from '@plugyard/core';

/**
 * Finds a setting by its key or its variable, ignoring letter case where that is unambiguous.
 * @throws SETTING_INVALID, with the nearest key or the list of keys.
 */
export function findField({ fields }: SettingsSpec, name: string): SettingField {
  const exact = fields.find(({ key }) => key === name) ?? fields.find(({ variable }) => variable === name);
  if (exact) return exact;

  const namesOf = ({ key, variable = key }: SettingField): string[] => [key, variable];
  const [only, second] = fields.filter((field) =>
    namesOf(field).some((known) => known.toLowerCase() === name.toLowerCase()),
  );
  if (only && !second) return only;

  const guess = nearest(name, fields.flatMap(namesOf));
  const meant = fields.find((field) => namesOf(field).some((known) => known === guess));
  const listed =
    fields.length > 0
      ? `The settings are: ${fields.map(({ key }) => key).join(', ')}.`
      : 'This plugin has no settings.';
  throw new PlugyardError('SETTING_INVALID', `There is no setting called ${JSON.stringify(truncate(name, 80))}.`, {
    hint: meant ? `Did you mean ${meant.key}?` : listed,
  });
}
