import type { Instance } from '../instances/instance.js';
import { saveToolPins } from '../instances/tool-pins.js';
import type { Database } from '../store/database.js';
import type { Catalog } from './catalog.js';
import { type Claim, stateUnder } from './server-claim.js';
import type { ServedTool, ToolTable } from './tool-table.js';

const variants = { readOnly: new WeakMap<ServedTool, ServedTool>(), changed: new WeakMap<ServedTool, ServedTool>() };

/**
 * A tool of a `ToolTable` as callers get it: read-only if the owner has accepted that hint, and asking first if it
 * differs from its pin. Equal outcomes are one object, since a call compares them.
 */
export function underPins(served: ServedTool, { toolPins }: Pick<Instance, 'toolPins'>): ServedTool {
  const { claim, tool } = served;
  const state = claim && stateUnder(toolPins, claim);
  const isChanged = state === 'changed';
  if (!isChanged && !(state === 'accepted' && claim?.readOnly)) return served;
  const known = isChanged ? variants.changed : variants.readOnly;
  let variant = known.get(served);
  if (!variant) {
    const effects = tool.effects === 'none' ? 'external' : tool.effects;
    variant = isChanged
      ? { ...served, isChanged, tool: { ...tool, readOnly: false, effects } }
      : { ...served, tool: { ...tool, readOnly: true, effects: 'none' } };
    known.set(served, variant);
  }
  return variant;
}

/** Whether a review would change anything for callers: a tool has changed, or a read-only hint is not accepted yet. */
export function isReviewDue(claims: readonly Claim[], { toolPins }: Instance): boolean {
  return claims.some((claim) => {
    const state = stateUnder(toolPins, claim);
    return state === 'changed' || (claim.readOnly && state !== 'accepted');
  });
}

/**
 * An update or a rollback may reword its tools, so their pins move with it. It gains no read-only hint that way, and a
 * tool that had already changed stays flagged.
 */
export function movePins(deps: { database: Database; catalog: Catalog }, before: Instance, after: ToolTable): void {
  const old = new Map(deps.catalog.toolsOf(before)?.tools.map(({ tool, claim }) => [tool.localName, claim]));
  const moved = after.tools.flatMap(({ claim }) => {
    const pin = claim && before.toolPins.get(claim.tool);
    if (!pin || pin.digest !== old.get(claim.tool)?.digest) return [];
    const { tool, digest, definition } = claim;
    return [{ tool, digest, definition, readOnly: pin.readOnly && claim.readOnly }];
  });
  saveToolPins(deps.database, before.id, moved);
}
