import { type SettingField, type SettingValue, type SettingValues, truncate } from '@plugyard/core';
import { type Choice, choicesOf } from './choices.js';
import { isFilled, type ValuesContext, valuesOf } from './context.js';
import { fits, holds, valueAt } from './values.js';

const MAX_DISPLAY_LENGTH = 80;

/** A setting and its present value, ready to show. */
export interface FieldView extends Pick<SettingField, 'key' | 'type' | 'format' | 'group' | 'required' | 'examples'> {
  label: string;
  /** Empty when the manifest has none. */
  help: string;
  /** Empty unless it is an enum or a boolean. */
  choices: Choice[];
  /** Never present for a secret. */
  value?: SettingValue;
  /** One short line: the value, a choice's short label, `set` for a secret, or `not set`. */
  display: string;
  source: 'owner' | 'default' | 'none';
  /** False while its `when` hides it. */
  applies: boolean;
}

/** Every setting in the manifest's order, hidden ones too, for `info` and for forms. */
export function describeFields(context: ValuesContext): FieldView[] {
  const values = valuesOf(context);
  return context.plugin.settings.fields.map((field) => describeField(field, context, values));
}

export function describeField(field: SettingField, context: ValuesContext, values: SettingValues): FieldView {
  const { key, type, format, group, required, examples } = field;
  const value = valueAt(values, key);
  const source = sourceOf(field, context, values);
  return {
    key,
    type,
    label: field.label || key,
    help: field.description,
    required,
    choices: choicesOf(field),
    examples,
    ...(format && { format }),
    ...(group !== undefined && { group }),
    ...(value !== undefined && { value }),
    display: source === 'none' ? 'not set' : displayOf(field, value, 'shortLabel'),
    source,
    applies: holds(field.when, values),
  };
}

/** What to say once `value` is saved. A choice is repeated by its whole label, so that the owner reads what it does. */
export function savedSentence(field: SettingField, value: SettingValue | undefined): string {
  const label = field.label || field.key;
  if (value !== undefined) return `Saved. ${label} → ${displayOf(field, value, 'label')}`;
  if (!fits(field, field.default) || field.default === '') return `Cleared. ${label} → not set`;
  return `Back to the default. ${label} → ${displayOf(field, field.default, 'label')}`;
}

function sourceOf(field: SettingField, context: ValuesContext, values: SettingValues): FieldView['source'] {
  if (!isFilled(field, values, context.secrets)) return 'none';
  return field.type === 'secret' || fits(field, context.saved[field.key]) ? 'owner' : 'default';
}

function displayOf(field: SettingField, value: SettingValue | undefined, form: 'label' | 'shortLabel'): string {
  if (field.type === 'secret') return 'set';
  const choice = choicesOf(field).find((candidate) => candidate.value === value);
  return choice?.[form] ?? truncate(String(value).replace(/[\s\p{Cc}]+/gu, ' '), MAX_DISPLAY_LENGTH);
}
