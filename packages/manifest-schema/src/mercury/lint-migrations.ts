import { quote, type SettingValue } from '@plugyard/core';
import { entriesOf, type Report } from '../report.js';
import type { Path } from '../source-text.js';
import { suggest } from '../wording.js';
import type { MercuryField, MercuryMigration, MercurySettings } from './manifest.js';
import { misfit } from './misfit.js';

/** What the remaining steps do with a value that is saved under some key. */
type Outcome = 'dropped' | Target;

interface Target {
  /** The setting where it ends up. */
  key: string;
  field: MercuryField;
  /** The `mapValues` that it passes on the way, in order. */
  maps: Map<string, SettingValue>[];
  /** A later rename also leads to this key, so emptying it beforehand makes sense. */
  refilled?: boolean;
}

interface Walk {
  /** A key with no entry reaches no setting. */
  outcomes: Map<string, Outcome>;
  settingKeys: string[];
  report: Report;
}

/**
 * Walks the steps backwards from today's fields. Each step is thus checked against the setting where its values end up,
 * and `a → b` is right without a field `b` when a later step renames or removes `b`.
 */
export function lintMigrations({ fields, migrations = [] }: MercurySettings, report: Report): void {
  const outcomes = new Map<string, Outcome>(entriesOf(fields).map(([key, field]) => [key, { key, field, maps: [] }]));
  const walk = { outcomes, settingKeys: [...outcomes.keys()], report };
  for (const [index, step] of [...migrations.entries()].reverse()) {
    const path = ['settings', 'migrations', index];
    undoMapValues(step, path, walk);
    undoRemove(step, path, walk);
    undoRename(step, path, walk);
  }
}

function undoMapValues({ mapValues }: MercuryMigration, stepPath: Path, walk: Walk): void {
  for (const [key, values] of entriesOf(mapValues)) {
    const path = [...stepPath, 'mapValues', key];
    const target = targetOf(key, path, walk);
    if (!target) continue;
    for (const [old, mapped] of entriesOf(values)) {
      const final = target.maps.reduce((value, map) => map.get(String(value)) ?? value, mapped);
      const hint = misfit(target.field, final);
      if (hint) walk.report.lint([...path, old], `The setting ${quote(target.key)} cannot hold ${quote(final)}.`, hint);
    }
    walk.outcomes.set(key, { ...target, maps: [new Map(entriesOf(values)), ...target.maps] });
  }
}

function undoRemove({ remove = [] }: MercuryMigration, stepPath: Path, { outcomes, report }: Walk): void {
  remove.forEach((key, index) => {
    const outcome = outcomes.get(key);
    // A setting that became a secret should lose its plain value.
    if (typeof outcome === 'object' && outcome.key === key && !outcome.refilled && outcome.field.type !== 'secret') {
      const message = `${quote(key)} is still a setting, and an update would erase the owner's value.`;
      report.lint([...stepPath, 'remove', index], message, 'Take it out of "remove", or out of settings.fields.');
    }
    outcomes.set(key, 'dropped');
  });
}

function undoRename({ rename }: MercuryMigration, stepPath: Path, walk: Walk): void {
  for (const [from, to] of entriesOf(rename).reverse()) {
    const path = [...stepPath, 'rename', from];
    if (from === to) walk.report.lint(path, `${quote(from)} is renamed to itself.`, 'Remove this pair.');
    const target = targetOf(to, path, walk);
    if (target) walk.outcomes.set(to, { ...target, refilled: true });
    walk.outcomes.set(from, target ?? 'dropped');
  }
}

/** Reports a key that reaches no non-secret setting, unless a later step drops it on purpose. */
function targetOf(key: string, path: Path, { outcomes, settingKeys, report }: Walk): Target | undefined {
  const outcome = outcomes.get(key);
  if (outcome === 'dropped') return undefined;
  if (outcome === undefined) {
    const hint = suggest(key, settingKeys, 'Name a key of settings.fields. In a step, "rename" runs first.');
    report.lint(path, `${quote(key)} is not a setting, and no later step renames or removes it.`, hint);
    return undefined;
  }
  if (outcome.field.type !== 'secret') return outcome;
  report.lint(
    path,
    `${quote(outcome.key)} is a secret, and secrets are not migrated.`,
    'List the old key under "remove".',
  );
  return undefined;
}
