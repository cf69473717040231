import type { ErrorInfo, Plugin } from '@plugyard/core';
import { type Check, failed, skipped } from './check.js';

const ABOUT_A_VALUE = /\b40[13]\b|unauthori[sz]ed|authenticat|credential|password|\btoken\b|api.?key|placeholder/i;
const ABOUT_THE_CODE = /^Loading |SyntaxError|ReferenceError|ModuleNotFoundError|Cannot find (package|module)/;

/** A start fails the check, unless the error shows that the cause was a placeholder, a sign-in, the network or this machine. */
export function judgeFailedStart(name: string, error: ErrorInfo, { runtime }: Plugin, placeholders: string[]): Check {
  const { code, message, hint } = error;
  const isServerAway =
    runtime.kind === 'mcp-http' &&
    (code === 'TIMED_OUT' || code === 'RATE_LIMITED' || (code === 'NETWORK_FAILED' && !/HTTP [34]\d\d/.test(message)));
  const lacksInterpreter = runtime.kind === 'script' && code === 'COMMAND_NOT_FOUND';
  if (isServerAway || lacksInterpreter || code === 'SANDBOX_UNAVAILABLE' || code === 'NEEDS_SIGN_IN')
    return skipped(name, message, hint);
  if (placeholders.length === 0 || runtime.kind === 'script' || ABOUT_THE_CODE.test(message))
    return failed(name, error);

  const advice = `It had placeholders. To give real values: ${placeholders.map((key) => `--set ${key}=VALUE`).join(' ')}`;
  const blamesPlaceholder = ABOUT_A_VALUE.test(message) || placeholders.some((key) => message.includes(key));
  return blamesPlaceholder
    ? skipped(name, message, advice)
    : failed(name, { ...error, hint: hint ? `${hint}\n${advice}` : advice });
}
