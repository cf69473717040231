import type { Reply, ToolResult } from '@plugyard/core';
import type { Configuration } from '../instances/configuration.js';
import type { Registry } from '../instances/registry.js';
import { needsSignIn } from '../instances/sign-in-state.js';
import type { Problems } from '../lifecycle/problems.js';
import { maskError } from '../settings/masks.js';

export interface ReauthorizeDeps {
  registry: Registry;
  problems: Problems;
}

/**
 * For a script that declares a sign-in: `reauthorize` marks the instance as needing a new one, until it has new tokens
 * or a call succeeds. Call it once the reply's state is saved.
 */
export function noteReauthorize(
  { registry, problems }: ReauthorizeDeps,
  { instance: { id, plugin }, masks }: Configuration,
  { reauthorize }: Reply,
  result: ToolResult,
): ToolResult {
  const instance = plugin.oauth && registry.find(id);
  if (!instance) return result;
  if (result.ok) problems.clear(instance);
  if (result.ok || !reauthorize || result.error.code !== 'TOOL_FAILED') return result;
  const error = needsSignIn(instance, result.error.message).toJSON();
  problems.note(instance, maskError(error, masks.log));
  return { ok: false, error };
}
