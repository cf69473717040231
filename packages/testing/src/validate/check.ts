import type { ErrorInfo } from '@plugyard/core';

export interface Check extends Pick<ErrorInfo, 'hint' | 'remedy' | 'issues'> {
  name: string;
  /** `null` for a check that could not be made. A warning is `true`. */
  ok: boolean | null;
  status: 'passed' | 'warning' | 'skipped' | 'failed';
  /** What was found, or why it was skipped. */
  detail?: string;
}

export type Problem = Pick<ErrorInfo, 'message' | 'hint'>;

export function passed(name: string, detail?: string): Check {
  return { name, ok: true, status: 'passed', ...(detail && { detail }) };
}

export function skipped(name: string, reason: string, hint?: string): Check {
  return { name, ok: null, status: 'skipped', detail: reason, ...(hint && { hint }) };
}

export function failed(name: string, { message, hint, remedy, issues }: Omit<ErrorInfo, 'code'>): Check {
  return {
    name,
    ok: false,
    status: 'failed',
    detail: message,
    ...(hint && { hint }),
    ...(remedy && { remedy }),
    ...(issues && { issues }),
  };
}

/** Fails on any of `errors`, warns on any of `warnings`, and otherwise passes. Repeats are shown once. */
export function judge(name: string, errors: Problem[], warnings: Problem[] = []): Check {
  const problems = [...errors, ...warnings];
  if (problems.length === 0) return passed(name);
  const distinct = (texts: (string | undefined)[]): string => [...new Set(texts.filter(Boolean))].join('\n');
  const check = failed(name, {
    message: distinct(problems.map(({ message }) => message)),
    hint: distinct(problems.map(({ hint }) => hint)),
  });
  return errors.length > 0 ? check : { ...check, ok: true, status: 'warning' };
}
