import { isDeepStrictEqual } from 'node:util';
import type { OfferedTool } from '@plugyard/core';

/** How the tools that a plugin lists differ between two of its versions, by their names within the plugin. */
export interface ToolChanges {
  added: string[];
  removed: string[];
  /** Its description, a schema or a hint differs. */
  changed: string[];
}

export function toolChanges(before: readonly OfferedTool[], after: readonly OfferedTool[]): ToolChanges {
  const old = new Map(before.map((tool) => [tool.name, tool]));
  const names = after.map(({ name }) => name);
  return {
    added: names.filter((name) => !old.has(name)),
    removed: [...old.keys()].filter((name) => !names.includes(name)),
    changed: after.filter((tool) => !isDeepStrictEqual(old.get(tool.name) ?? tool, tool)).map(({ name }) => name),
  };
}
