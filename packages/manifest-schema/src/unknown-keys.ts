import { type FileIssue, quote } from '@plugyard/core';
import type { Report } from './report.js';
import { fieldName, type Path } from './source-text.js';
import { suggest } from './wording.js';

/** The fields that authors try when they want another plugin. */
const DEPENDENCY_FIELD =
  /^((engines|permissions)\.)?((plugin|peer|optional|extension)?_?dependencies|depends(_?on)?|requires?(_?plugins)?|(required_?)?plugins)$/i;

/** Whether a warning or a lint finding is about a key that asks for another plugin. */
export function isDependencyIssue({ field }: FileIssue): boolean {
  return field !== undefined && DEPENDENCY_FIELD.test(field);
}

export function reportUnknownKey(parent: Path, key: string, known: string[], report: Report): void {
  const path = [...parent, key];
  const field = fieldName(path);
  if (field === '$schema') {
    const hint = "Remove it before you publish, and link the schema in your editor's settings instead.";
    report.warn(path, 'Plugyard ignores "$schema", but Mercury refuses a manifest that has it.', hint);
  } else if (DEPENDENCY_FIELD.test(field)) {
    const message = `${quote(key)} is ignored: a plugin cannot depend on another plugin or package.`;
    const hint = 'Remove it, and bundle what the plugin needs.';
    report.warn(path, message, hint);
    report.lint(path, message, hint);
  } else {
    const message =
      parent[0] === 'permissions'
        ? `${quote(key)} is not a known permission, and grants nothing.`
        : `${quote(key)} is not a known key, and is ignored.`;
    report.warn(path, message, suggest(key, known, 'Remove it, or check that it is at the right level.'));
  }
}
