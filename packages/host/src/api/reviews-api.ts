import { isDeepStrictEqual } from 'node:util';
import { copyJson, type Json, PlugyardError } from '@plugyard/core';
import type { Catalog } from '../catalog/catalog.js';
import { jsonDigest } from '../catalog/json-digest.js';
import { isReviewDue } from '../catalog/pins.js';
import { type PinState, type ServerClaim, stateUnder } from '../catalog/server-claim.js';
import { type ToolStatus, toolStatusOf } from '../catalog/tool-status.js';
import { claimsIn, type ToolTable } from '../catalog/tool-table.js';
import type { Instance } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import { readPinnedDefinition, saveToolPins } from '../instances/tool-pins.js';
import type { Listing } from '../lifecycle/listing.js';
import type { Events } from '../log/events.js';
import type { Database } from '../store/database.js';

/** A server's tools, compared with those that the owner has accepted. */
export interface Review {
  instance: string;
  /** Names exactly these definitions. */
  stamp: string;
  /** Nothing of this instance has been accepted yet. */
  isFirst: boolean;
  /** Accepting it would let a tool run unasked, or clear the flag of a changed one. */
  isDue: boolean;
  /** Empty for a plugin whose manifest fixes its tools. */
  tools: ReviewedTool[];
}

/** `readOnly` and `asksFirst` are what will hold once the review is accepted. */
export interface ReviewedTool
  extends Pick<ToolStatus, 'name' | 'description' | 'readOnly' | 'asksFirst' | 'switchedOn'> {
  state: PinState;
  /** For a changed tool. Absent if its pin came from another machine, which sends only a digest. */
  differences?: ToolDifference[];
}

export interface ToolDifference {
  /** `title`, `description`, `inputSchema` or `outputSchema`. */
  member: string;
  before?: Json;
  after?: Json;
}

export interface ReviewsApi {
  /** Starts the server if it has never listed its tools. */
  get(id: string): Promise<Review>;
  /** Pins its tools and accepts their read-only hints. With a review's `stamp`, only if they are still as shown. */
  accept(id: string, stamp?: string): Promise<Review>;
}

interface Deps {
  database: Database;
  events: Events;
  registry: Registry;
  catalog: Catalog;
  listing: Listing;
}

export function reviewsApi({ database, events, registry, catalog, listing }: Deps): ReviewsApi {
  async function read(id: string): Promise<{ instance: Instance; table: ToolTable | undefined }> {
    const found = registry.get(id);
    if (!found.plugin.toolPolicy.undeclared) return { instance: found, table: undefined };
    await listing.read(found, { waits: true });
    const instance = registry.get(id);
    const table = catalog.toolsOf(instance);
    if (table) return { instance, table };
    throw new PlugyardError(
      'NOT_FOUND',
      `${instance.id} has not listed its tools, so there is nothing to review yet.`,
      {
        hint: 'It must start first.',
        remedy: { action: 'inspect', instance: instance.id },
      },
    );
  }

  return {
    async get(id) {
      const { instance, table } = await read(id);
      return reviewOf(database, instance, table);
    },
    async accept(id, stamp) {
      const { instance, table } = await read(id);
      const claims = claimsIn(table);
      if (stamp !== undefined && stamp !== stampOf(claims)) {
        throw new PlugyardError('CONSENT_REQUIRED', `The tools of ${instance.id} have changed since they were shown.`, {
          hint: 'Nothing was accepted. Review them again.',
        });
      }
      saveToolPins(database, instance.id, claims);
      events.emit({ type: 'changed', instance: instance.id });
      return reviewOf(database, registry.get(id), table);
    },
  };
}

function reviewOf(database: Database, instance: Instance, table: ToolTable | undefined): Review {
  const claims = claimsIn(table);
  const accepted = { ...instance, toolPins: new Map(claims.map((claim) => [claim.tool, claim])) };
  const tools = (table?.tools ?? []).flatMap((served): ReviewedTool[] => {
    const { claim } = served;
    if (!claim) return [];
    const { name, description, readOnly, asksFirst, switchedOn } = toolStatusOf(served, accepted);
    const state = stateUnder(instance.toolPins, claim);
    const differences = state === 'changed' && differencesOf(database, instance, claim);
    return [{ name, description, readOnly, asksFirst, switchedOn, state, ...(differences && { differences }) }];
  });
  const isFirst = instance.toolPins.size === 0;
  return { instance: instance.id, stamp: stampOf(claims), isFirst, isDue: isReviewDue(claims, instance), tools };
}

function differencesOf(database: Database, { id }: Instance, claim: ServerClaim): ToolDifference[] | undefined {
  const before = readPinnedDefinition(database, id, claim.tool);
  const after = claim.definition;
  if (!before) return undefined;
  return Object.keys({ ...before, ...after })
    .filter((member) => !isDeepStrictEqual(before[member], after[member]))
    .map((member) => copyJson({ member, before: before[member], after: after[member] }));
}

function stampOf(claims: ServerClaim[]): string {
  return jsonDigest(Object.fromEntries(claims.map(({ tool, digest, readOnly }) => [tool, [digest, readOnly]])));
}
