import { quote, type SettingField, type SettingValue } from '@plugyard/core';
import { toCondition } from '../mercury/to-settings.js';
import type { Draft, Report } from '../report.js';
import type { Path } from '../source-text.js';
import { isReservedVariable } from '../variables.js';
import { readKeyword } from './keyword.js';
import type { MosaelField, MosaelManifest, Translate } from './manifest.js';
import { INHERITED_VARIABLES } from './to-plugin.js';

export interface SectionContext {
  isScript: boolean;
  translate: Translate;
  report: Report;
}

/** Config, then credentials. */
export function readFields({ instance }: Draft<MosaelManifest>, context: SectionContext): SettingField[] {
  const { report } = context;
  const fields = new Map<string, SettingField>();
  for (const list of ['config', 'credentials'] as const) {
    instance?.[list]?.forEach((field, index) => {
      const path = ['instance', list, index];
      const { key = '' } = field;
      if (!/^[A-Za-z_]\w*$/.test(key)) {
        const hint = 'Use letters, digits and underscores, not starting with a digit.';
        report.warn([...path, 'key'], 'This entry has no usable key, and is ignored.', hint);
        return;
      }
      const upper = key.toUpperCase();
      if (isReserved(upper)) {
        const message = `The variable ${upper} belongs to the host or the system.`;
        report.error([...path, 'key'], message, "Choose a key that starts with the plugin's name.");
      } else if (fields.has(upper)) {
        const hint = 'Give each entry a key of its own; letter case does not tell them apart.';
        report.error([...path, 'key'], `${quote(key)} is used twice.`, hint);
      }
      for (const other of Object.keys(field.when ?? {})) {
        if (other !== key && instance.config?.some((known) => known.key === other && !known.secret)) continue;
        const hint = 'Name another entry of instance.config, which is not secret.';
        report.error([...path, 'when', other], `It cannot depend on ${quote(other)}.`, hint);
      }
      fields.set(upper, readField({ ...field, key }, list === 'credentials', path, context));
    });
  }
  return [...fields.values()];
}

function isReserved(name: string): boolean {
  return isReservedVariable(name) || INHERITED_VARIABLES.includes(name) || name === '__PROTO__';
}

function readField(
  field: Draft<MosaelField> & { key: string },
  isCredential: boolean,
  path: Path,
  { isScript, translate, report }: SectionContext,
): SettingField {
  const { key } = field;
  const options = (field.options ?? []).flatMap((option) =>
    typeof option === 'object'
      ? { value: String(option.value), label: translate(option.label) }
      : { value: String(option) },
  );
  const written = readKeyword(
    field.type || (options.length > 0 ? 'enum' : 'string'),
    ['string', 'enum', 'number', 'boolean', 'json', 'code'],
    [...path, 'type'],
    report,
  );
  const plainType = written === 'json' || written === 'code' ? 'string' : written;
  const type = isCredential || field.secret ? 'secret' : plainType;
  if (type === 'enum' && options.length === 0) {
    report.lint([...path, 'options'], 'An enum without options can never be set.', 'List them under "options".');
  }

  const setting: SettingField = {
    key,
    type,
    label: translate(field.label) ?? key,
    description: translate(field.help) ?? '',
    options: type === 'enum' ? options : [],
    examples: [],
    setup: true,
    required: field.required !== false,
    format: written === 'json' ? 'json' : undefined,
    ...(field.when && { when: toCondition(field.when as MosaelField['when']) }),
    variable: isScript ? key.toUpperCase() : key,
    ...(isCredential && field.secret === false && { masked: false }),
  };
  const given = field.default ?? '';
  setting.default = toDefault(setting, given);
  if (setting.default === undefined && given !== '') {
    const hint =
      type === 'secret' ? 'Remove it: only the owner gives a secret its value.' : 'Give a value that it can hold.';
    report.lint([...path, 'default'], `The default does not fit this ${type} setting.`, hint);
  }
  return setting;
}

/** Mosael converts a default to the field's type. A boolean always has a value. */
function toDefault({ type, options }: SettingField, given: SettingValue): SettingValue | undefined {
  const text = String(given);
  switch (type) {
    case 'boolean':
      return /^(true|1|yes)$/i.test(text.trim());
    case 'number':
      return text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : undefined;
    case 'enum':
      return options.find(({ value }) => value === text)?.value;
    case 'string':
      return text || undefined;
    case 'secret':
      return undefined;
  }
}
