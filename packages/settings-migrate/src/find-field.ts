import { PlugyardError, type SettingField, type SettingsSpec, truncate } from '@plugyard/core';
import { distance } from 'fastest-levenshtein';

/**
 * Finds a setting by its key or its variable, in any letter case where that leaves no doubt.
 * @throws SETTING_INVALID, with the nearest key or the list of keys.
 */
export function findField({ fields }: SettingsSpec, name: string): SettingField {
  const exact = fields.find(({ key }) => key === name) ?? fields.find(({ variable }) => variable === name);
  if (exact) return exact;

  const shown = truncate(name, 80);
  const ranked = fields.map((field) => ({ field, edits: editsTo(field, shown) })).sort((a, b) => a.edits - b.edits);
  const [best, second] = ranked;
  if (best?.edits === 0 && second?.edits !== 0) return best.field;

  let hint = best ? `The settings are: ${fields.map(({ key }) => key).join(', ')}.` : 'This plugin has no settings.';
  if (best && best.edits <= Math.max(2, shown.length / 3)) hint = `Did you mean ${best.field.key}?`;
  throw new PlugyardError('SETTING_INVALID', `There is no setting called ${JSON.stringify(shown)}.`, { hint });
}

function editsTo({ key, variable = key }: SettingField, name: string): number {
  return Math.min(...[key, variable].map((known) => distance(known.toLowerCase(), name.toLowerCase())));
}
