import type { RuntimeCall, ToolResult } from '@plugyard/core';
import type { Configuration } from '../instances/configuration.js';

/**
 * The owner's limit for the tool outranks the one for its plugin, and that the manifest's. Progress extends only the
 * calls of a server that is not held to its manifest: for the others, the formats make the timeout final.
 */
export function timeLimits(
  { instance, limits }: Pick<Configuration, 'instance' | 'limits'>,
  declaredMs: number,
  localName?: string,
): Pick<RuntimeCall, 'timeoutMs' | 'maxTimeoutMs'> {
  const seconds = (localName && instance.toolChoices.get(localName)?.timeoutSeconds) || limits.timeoutSeconds;
  return {
    timeoutMs: seconds === undefined ? declaredMs : seconds * 1000,
    maxTimeoutMs: instance.plugin.toolPolicy.undeclared && limits.longestCallSeconds * 1000,
  };
}

/** A timeout that has no better explanation, such as a refused host. */
export function withTimeoutAdvice(result: ToolResult, tool: string): ToolResult {
  if (result.ok || result.error.code !== 'TIMED_OUT' || result.error.remedy) return result;
  const hint = `${result.error.hint ?? ''} The owner can give it more time.`.trim();
  return { ...result, error: { ...result.error, hint, remedy: { action: 'set-timeout', tool } } };
}
