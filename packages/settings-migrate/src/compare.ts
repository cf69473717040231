import type { SettingField, SettingsSpec, SettingValue } from '@plugyard/core';
import { choicesOf } from './choices.js';
import { migrate } from './migrate.js';
import { fits } from './values.js';

export interface SettingsComparison {
  /** Keys of the later version. */
  added: string[];
  /** Keys of the earlier version. */
  removed: string[];
  /** By the later key, with phrases such as `renamed from units` or `now required`. */
  changed: { key: string; changes: string[] }[];
  /** Where an update would leave something that the owner saved unused. */
  problems: SettingsProblem[];
}

export interface SettingsProblem {
  kind: 'renamed' | 'removed' | 'retyped' | 'option-dropped' | 'secret-moved' | 'version';
  /** The setting's key in the earlier version. Absent for `version`. */
  key?: string;
  message: string;
  /** The hint. It names `settings.migrations`, so it does not apply to a format without migrations. */
  cure: string;
}

/** Compares two versions by running the later one's migrations on what the earlier one could have saved. */
export function compareSettings(earlier: SettingsSpec, later: SettingsSpec): SettingsComparison {
  const traces = earlier.fields.map((field) => trace(field, earlier.version, later));
  const added = later.fields.filter((field) => !traces.some(({ after }) => after === field));
  const losses = traces.flatMap((traced) => lossesOf(traced, added, Math.max(later.version, earlier.version + 1)));
  return {
    added: added.map(({ key }) => key),
    removed: traces.filter(({ after }) => !after).map(({ before }) => before.key),
    changed: traces
      .flatMap(({ before, after }) => (after ? [{ key: after.key, changes: changesBetween(before, after) }] : []))
      .filter(({ changes }) => changes.length > 0),
    problems: [...losses, ...versionProblems(earlier.version, later.version, losses)],
  };
}

/** What becomes of one earlier setting. */
interface Trace {
  before: SettingField;
  after: SettingField | undefined;
  /** Its key once the steps have run. Absent when one removes it. */
  migratedKey: string | undefined;
  /** Values that it could hold, and that `after` would ignore. */
  stranded: SettingValue[];
}

function trace(before: SettingField, version: number, later: SettingsSpec): Trace {
  const carry = (value: SettingValue): [string, SettingValue] | undefined =>
    Object.entries(migrate(later, { version, values: { [before.key]: value } }).values)[0];
  const migratedKey = carry('')?.[0];
  const after =
    later.fields.find((field) => isSameSecret(before, field)) ?? later.fields.find(({ key }) => key === migratedKey);

  const choices = choicesOf(before).map(({ value }) => value);
  const isStranded = (value: SettingValue): boolean => after !== undefined && !fits(after, carry(value)?.[1]);
  if (choices.length > 0) return { before, after, migratedKey, stranded: choices.filter(isStranded) };

  // Text and numbers cannot be listed. A new type passes if the author maps at least one value into it.
  const mapped = later.migrations.flatMap(({ mapValues }) => Object.values(mapValues).flatMap(Object.keys));
  const isCarried =
    after?.type === before.type || mapped.some((value) => carry(value)?.[1] !== value && !isStranded(value));
  return { before, after, migratedKey, stranded: isCarried ? [] : [''] };
}

/** A secret is stored under its variable, so its key may change freely. */
function isSameSecret(a: SettingField, b: SettingField): boolean {
  return a.type === 'secret' && b.type === 'secret' && a.variable === b.variable;
}

function lossesOf(
  { before, after, migratedKey, stranded }: Trace,
  added: SettingField[],
  to: number,
): SettingsProblem[] {
  if (migratedKey === undefined || (after && isSameSecret(before, after))) return [];
  const { key } = before;
  const problem = (kind: SettingsProblem['kind'], what: string, hint: string): SettingsProblem[] => [
    { kind, key, message: `The setting ${key} ${what}`, cure: hint },
  ];
  const addStep = (step: object): string => `Add ${JSON.stringify({ to, ...step })} to settings.migrations`;
  const removal = addStep({ remove: [migratedKey] });

  if (!after) {
    const successor = likelySuccessor(before, added);
    if (!successor) return problem('removed', 'was removed with no migration.', `${removal}.`);
    const hint = `${addStep({ rename: { [migratedKey]: successor.key } })}, or a "remove" step if they are unrelated.`;
    return problem('renamed', `seems to be renamed to ${successor.key}, with no migration.`, hint);
  }
  if (before.type === 'secret' && after.type === 'secret') {
    const what = `now reads the secret ${after.variable}, and owners saved theirs as ${before.variable}.`;
    return problem('secret-moved', what, `Keep the old name, since secrets are never migrated. Or: ${removal}.`);
  }
  if (stranded.length === 0) return [];
  const hint = `${addStep({ mapValues: { [after.key]: { [String(stranded[0]) || 'OLD']: 'NEW' } } })}, or a "remove" step.`;
  return before.type === after.type
    ? problem('option-dropped', `no longer offers ${stranded.join(', ')}, with no migration.`, hint)
    : problem('retyped', `changed from ${before.type} to ${after.type}, with no migration.`, hint);
}

function likelySuccessor(before: SettingField, added: SettingField[]): SettingField | undefined {
  const alike = added.filter(({ type }) => type === before.type && type !== 'secret');
  return alike.length === 1 ? alike[0] : alike.find(({ label }) => label !== undefined && label === before.label);
}

function versionProblems(earlier: number, later: number, losses: SettingsProblem[]): SettingsProblem[] {
  if (later < earlier) {
    const message = `settings.version went down from ${earlier} to ${later}.`;
    return [{ kind: 'version', message, cure: `Set it to ${earlier} or higher.` }];
  }
  if (later > earlier || losses.length === 0) return [];
  const message = `settings.version is still ${earlier}, so no migration runs.`;
  return [{ kind: 'version', message, cure: `Set it to ${earlier + 1}.` }];
}

function changesBetween(before: SettingField, after: SettingField): string[] {
  const onlyIn = (a: SettingField, b: SettingField): string =>
    a.options
      .map(({ value }) => value)
      .filter((value) => a.type === 'enum' && b.type === 'enum' && !fits(b, value))
      .join(', ');
  const [gained, lost] = [onlyIn(after, before), onlyIn(before, after)];
  const show = (value: SettingValue | undefined): string => JSON.stringify(value) ?? 'none';
  return [
    before.key !== after.key && `renamed from ${before.key}`,
    before.type !== after.type && `type ${before.type} → ${after.type}`,
    before.type === 'secret' &&
      after.type === 'secret' &&
      !isSameSecret(before, after) &&
      `now reads ${after.variable}`,
    before.required !== after.required && (after.required ? 'now required' : 'now optional'),
    before.default !== after.default && `default ${show(before.default)} → ${show(after.default)}`,
    gained && `now offers ${gained}`,
    lost && `no longer offers ${lost}`,
  ].filter((change): change is string => Boolean(change));
}
