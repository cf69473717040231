import { formatIssue, type SettingValues } from '@plugyard/core';
import { withCommand } from '@plugyard/host-daemon/remedies';
import { type Check, type ValidateOptions, type Validation, validate } from '@plugyard/testing';
import { type GrantFlags, toGrantRequest } from '../commands/grants.js';
import { type Session, UsageError } from '../session.js';
import { dim, green, indent, lines, plural, red, yellow } from '../terminal/layout.js';

export interface CheckFlags extends GrantFlags {
  set?: string[];
  against?: string;
  out?: string;
}

export async function validateCommand(session: Session, dir: string, flags: CheckFlags): Promise<void> {
  const validation = await validateWith(session, dir, flags);
  session.report(validation, (shown) => lines(shown.checks.map(checkView), `\n${verdictView(shown)}`));
  if (!validation.ok) process.exitCode = 1;
}

export function validateWith(
  { signal }: Session,
  dir: string,
  { set, against, out, ...granted }: CheckFlags,
  onValid?: ValidateOptions['onValid'],
): Promise<Validation> {
  return validate(dir, {
    settings: parseSettings(set),
    grants: toGrantRequest(granted),
    against,
    outDir: out,
    onValid,
    signal,
  });
}

/** The word is not repeated in the error, since it may be a secret. */
export function parseSettings(words: string[] = []): SettingValues {
  return Object.fromEntries(
    words.map((word) => {
      const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
      if (key === undefined) throw new UsageError('A setting is written KEY=VALUE.');
      return [key, value];
    }),
  );
}

export function checkView({ name, status, detail, hint, remedy, issues = [] }: Check): string {
  if (status === 'passed') return `${green('✓')} ${name}${detail ? `  ${dim(detail)}` : ''}`;
  const heading = { failed: `${red('✗')} ${name}`, warning: `${yellow('!')} ${name}`, skipped: `- ${name}: skipped` };
  return lines(
    heading[status],
    indent(indent(lines(detail, issues.map(formatIssue), hint && dim(withCommand(hint, remedy))))),
  );
}

export function verdictView({ ok, id = 'The plugin', version, checks }: Validation): string {
  const count = (status: Check['status']): number => checks.filter((check) => check.status === status).length;
  const tally = [
    `${count('passed')} passed`,
    count('failed') > 0 && `${count('failed')} failed`,
    count('warning') > 0 && plural(count('warning'), 'warning'),
    count('skipped') > 0 && `${count('skipped')} skipped`,
  ];
  const valid = count('skipped') > 0 ? yellow('is valid as far as it could be checked') : green('is valid');
  return `${version ? `${id} ${version}` : id} ${ok ? valid : red('is not valid')}: ${tally.filter(Boolean).join(', ')}.`;
}
