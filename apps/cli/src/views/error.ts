import { type ErrorInfo, type FileIssue, formatIssue } from '@plugyard/core';
import { withCommand } from '@plugyard/host-daemon/remedies';
import { dim, indent, lines, red, yellow } from '../terminal/layout.js';

export function errorView({ code, message, hint, remedy, issues = [] }: ErrorInfo): string {
  return lines(
    `${red('error')} ${dim(`[${code}]`)} ${message}`,
    issues.map((issue) => indent(formatIssue(issue))),
    hint && indent(withCommand(hint, remedy)),
  );
}

export function warningsView(warnings: FileIssue[]): string {
  return lines(warnings.map((warning) => `${yellow('warning')} ${formatIssue(warning)}`));
}
