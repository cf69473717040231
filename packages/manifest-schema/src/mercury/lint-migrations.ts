import { quote, type SettingValue } from '@plugyard/core';
import { entriesOf, type Report } from '../report.js';
import type { Path } from '../source-text.js';
import { suggest } from '../wording.js';
import type { MercuryField, MercuryMigration, MercurySettings } from './manifest.js';
import { misfit } from './misfit.js';

/** What the remaining steps do with a value that is saved under some key. */
type Fate = 'dropped' | Arrival;

interface Arrival {
  /** The setting where it ends up. */
  key: string;
  field: MercuryField;
  /** The `mapValues` that it passes on the way, in order. */
  maps: Map<string, SettingValue>[];
  /** A later rename also leads to this key, so emptying it beforehand makes sense. */
  refilled?: boolean;
}

interface Walk {
  /** A key without a fate leads nowhere. */
  fates: Map<string, Fate>;
  settingKeys: string[];
  report: Report;
}

/**
 * Walks the steps backwards from today's fields. Each step is so held against what its values finally become, and
 * `a → b` is right without a field `b` when a later step renames or removes `b`.
 */
export function lintMigrations({ fields, migrations = [] }: MercurySettings, report: Report): void {
  const fates = new Map<string, Fate>(entriesOf(fields).map(([key, field]) => [key, { key, field, maps: [] }]));
  const walk = { fates, settingKeys: [...fates.keys()], report };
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
    const arrival = arrivalOf(key, path, walk);
    if (!arrival) continue;
    for (const [old, mapped] of entriesOf(values)) {
      const final = arrival.maps.reduce((value, map) => map.get(String(value)) ?? value, mapped);
      const cure = misfit(arrival.field, final);
      if (cure)
        walk.report.lint([...path, old], `The setting ${quote(arrival.key)} cannot hold ${quote(final)}.`, cure);
    }
    walk.fates.set(key, { ...arrival, maps: [new Map(entriesOf(values)), ...arrival.maps] });
  }
}

function undoRemove({ remove = [] }: MercuryMigration, stepPath: Path, { fates, report }: Walk): void {
  remove.forEach((key, index) => {
    const fate = fates.get(key);
    // A setting that became a secret should lose its plain value.
    if (typeof fate === 'object' && fate.key === key && !fate.refilled && fate.field.type !== 'secret') {
      const message = `${quote(key)} is still a setting, and an update would erase the owner's value.`;
      report.lint([...stepPath, 'remove', index], message, 'Take it out of "remove", or out of settings.fields.');
    }
    fates.set(key, 'dropped');
  });
}

function undoRename({ rename }: MercuryMigration, stepPath: Path, walk: Walk): void {
  for (const [from, to] of entriesOf(rename).reverse()) {
    const path = [...stepPath, 'rename', from];
    if (from === to) walk.report.lint(path, `${quote(from)} is renamed to itself.`, 'Remove this pair.');
    const arrival = arrivalOf(to, path, walk);
    if (arrival) walk.fates.set(to, { ...arrival, refilled: true });
    walk.fates.set(from, arrival ?? 'dropped');
  }
}

/** Reports a key that leads to no plain setting, unless a later step drops it on purpose. */
function arrivalOf(key: string, path: Path, { fates, settingKeys, report }: Walk): Arrival | undefined {
  const fate = fates.get(key);
  if (fate === 'dropped') return undefined;
  if (fate === undefined) {
    const cure = suggest(key, settingKeys, 'Name a key of settings.fields. In a step, "rename" runs first.');
    report.lint(path, `${quote(key)} is not a setting, and no later step renames or removes it.`, cure);
    return undefined;
  }
  if (fate.field.type !== 'secret') return fate;
  report.lint(
    path,
    `${quote(fate.key)} is a secret, and secrets are not migrated.`,
    'List the old key under "remove".',
  );
  return undefined;
}
