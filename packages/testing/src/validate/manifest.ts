import { type FileIssue, formatIssue } from '@plugyard/core';
import type { LoadedManifest } from '@plugyard/manifest-schema';
import { type Check, judge, type Problem } from './check.js';

/** Sorts what the manifest's parser found under the rules that it breaks. */
export function checkManifest({ plugin, format, lint, warnings }: LoadedManifest): Check[] {
  const rules = Object.entries(format.rules ?? {});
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
