import { type ErrorInfo, type FileIssue, formatIssue } from '@plugyard/core';
import { dim, indent, lines, red, yellow } from '../terminal/layout.js';

export function errorView({ code, message, hint, issues = [] }: ErrorInfo): string {
  return lines(
    `${red('error')} ${dim(`[${code}]`)} ${message}`,
    issues.map((issue) => indent(formatIssue(issue))),
    hint && indent(hint),
  );
}

export function warningsView(warnings: FileIssue[]): string {
  return lines(warnings.map((warning) => `${yellow('warning')} ${formatIssue(warning)}`));
}
