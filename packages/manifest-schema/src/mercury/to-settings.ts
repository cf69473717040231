import type { Condition, SettingField, SettingsSpec } from '@plugyard/core';
import { entriesOf } from '../report.js';
import type { MercuryField, MercurySettings, When } from './manifest.js';

export function toSettings({ version = 1, fields, groups, migrations = [] }: MercurySettings): SettingsSpec {
  return {
    version,
    fields: entriesOf(fields).map(([key, field]) => toField(key, field)),
    groups: entriesOf(groups).map(([id, { label, description, readyUnless = [] }]) => ({
      id,
      label,
      description,
      readyUnless,
    })),
    migrations: migrations.map(({ to, rename = {}, remove = [], mapValues = {} }) => ({
      to,
      rename,
      remove,
      mapValues,
    })),
    requiredToRun: false,
  };
}

export function toCondition(when: When | undefined): Condition | undefined {
  if (when === undefined) return undefined;
  return [when]
    .flat()
    .map((match) => Object.fromEntries(entriesOf(match).map(([key, values]) => [key, [values].flat().map(String)])));
}

function toField(key: string, field: MercuryField): SettingField {
  const { type, label, description = '', examples = [], setup = false, required = false } = field;
  const isSecret = type === 'secret';
  return {
    key,
    type,
    label,
    description,
    default: isSecret ? undefined : field.default,
    options: toOptions(field),
    examples,
    setup,
    required,
    format: field.format === 'phone' ? 'phone' : undefined,
    when: toCondition(field.when),
    group: field.group,
    setupWhenMissing: field.setupWhenMissing,
    variable: isSecret ? field.secret : undefined,
  };
}

function toOptions({ type, options = [], optionLabels }: MercuryField): SettingField['options'] {
  const labels = new Map(entriesOf(optionLabels));
  const labelled = (value: string): SettingField['options'][number] => ({ value, label: labels.get(value) });
  if (type === 'enum') return options.map(labelled);
  return type === 'boolean' && labels.size > 0 ? ['true', 'false'].map(labelled) : [];
}
