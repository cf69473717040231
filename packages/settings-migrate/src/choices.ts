import type { SettingField } from '@plugyard/core';

export interface Choice {
  value: string | boolean;
  /** What the choice does, such as "On: it picks up when you call". */
  label: string;
  /** The label up to its first colon, for where room is short. */
  shortLabel: string;
}

/** What an enum or a boolean can be. Other types have no choices. */
export function choicesOf(field: SettingField): Choice[] {
  if (field.type === 'enum') return field.options.map(({ value, label }) => toChoice(value, label || value));
  if (field.type !== 'boolean') return [];
  return [true, false].map((value) => {
    const label = field.options.find((option) => option.value === String(value))?.label;
    return toChoice(value, label || (value ? 'Yes' : 'No'));
  });
}

function toChoice(value: Choice['value'], label: string): Choice {
  // A colon with no space after it is part of a name, as in "16:9" or "llama3:8b".
  return { value, label, shortLabel: label.split(/:\s|：/, 1)[0] || label };
}
