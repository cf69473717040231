import type { ErrorInfo } from '@plugyard/core';

export const FAILURE_BUDGET = {
  crashes: 6,
  crashWindowMs: 10 * 60_000,
  errorsInARow: 5,
  /** This many get it a new run, and never turn it off. */
  timeoutsInARow: 5,
  firstBackoffMs: 1000,
  longestBackoffMs: 60_000,
  /** A plugin that stayed up this long starts its back-off from the beginning. */
  sustainedUptimeMs: 2 * 60_000,
} as const;

/** Kept in the store, so that the budget holds across one-shot commands and restarts of the host. */
export interface Failures {
  /** When it crashed, within the window. */
  crashes: number[];
  /** Uncaught errors since the last call that was answered. */
  errors: number;
}

export const NO_FAILURES: Failures = { crashes: [], errors: 0 };

export interface Charge {
  failures: Failures;
  /** Present when the budget is spent. */
  verdict?: { by: 'crashes' | 'errors'; reason: string };
}

export function chargeCrash(before: Failures, error: ErrorInfo, now: number): Charge {
  const crashes = [...before.crashes.filter((at) => now - at < FAILURE_BUDGET.crashWindowMs), now];
  const failures = { ...before, crashes };
  if (crashes.length < FAILURE_BUDGET.crashes) return { failures };
  const reason = `It crashed ${crashes.length} times in ${FAILURE_BUDGET.crashWindowMs / 60_000} minutes. The last time: ${error.message}`;
  return { failures, verdict: { by: 'crashes', reason } };
}

export function chargeError(before: Failures, error: ErrorInfo): Charge {
  const failures = { ...before, errors: before.errors + 1 };
  if (failures.errors < FAILURE_BUDGET.errorsInARow) return { failures };
  const reason = `It had ${failures.errors} uncaught errors in a row. The last one: ${error.message}`;
  return { failures, verdict: { by: 'errors', reason } };
}

/** `attempt` counts from 0. */
export function backoffMs(attempt: number): number {
  return Math.min(FAILURE_BUDGET.firstBackoffMs * 2 ** attempt, FAILURE_BUDGET.longestBackoffMs);
}
