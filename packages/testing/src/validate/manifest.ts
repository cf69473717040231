import { type FileIssue, formatIssue } from '@plugyard/core';
import { isDependencyIssue, type LoadedManifest } from '@plugyard/manifest-schema';
import { type Check, judge, type Problem } from './check.js';

/** The rules for a stable Mercury plugin that its manifest alone can break. */
const RULES: Record<string, (issue: FileIssue) => boolean> = {
  'versioned contract': ({ field }) => field === 'engines.pluginApi',
  'settings migrations': ({ field = '' }) => /^settings\.(migrations|version)\b/.test(field),
  'no plugin dependencies': isDependencyIssue,
};

/** Sorts what the manifest's parser found under the rules that it breaks. */
export function checkManifest({ plugin, lint, warnings }: LoadedManifest): Check[] {
  const rules = plugin.format === 'mercury' ? Object.entries(RULES) : [];
  const linted = new Set(lint.map(formatIssue));
  const others = lint.filter((issue) => !rules.some(([, covers]) => covers(issue)));
  const remarks = [
    ...warnings.filter((issue) => !linted.has(formatIssue(issue))).map(toProblem),
    ...plugin.unserved.map((message) => ({ message })),
  ];
  return [
    judge('manifest', others.map(toProblem), remarks),
    ...rules.map(([name, covers]) => judge(name, lint.filter(covers).map(toProblem))),
  ];
}

function toProblem(issue: FileIssue): Problem {
  return { message: formatIssue(issue) };
}
