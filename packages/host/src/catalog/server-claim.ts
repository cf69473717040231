import type { JsonObject } from '@plugyard/core';
import type { ToolPin } from '../instances/instance.js';
import { jsonDigest } from './json-digest.js';
import { type StoredTool, toOfferedTool } from './stored-tool.js';

/** How a tool compares with what the owner has accepted. */
export type PinState = 'accepted' | 'new' | 'changed' | 'now-read-only';

/** As much of a `ServerClaim` as it takes to compare it with a pin. */
export interface Claim extends ToolPin {
  tool: string;
}

/** What a server says of one tool. Nobody has vouched for it until the owner pins it. */
export class ServerClaim implements Claim {
  readonly tool: string;
  /** The server marks it read-only, and no manifest says otherwise. */
  readonly readOnly: boolean;
  readonly #offer: StoredTool;
  #digest: string | undefined;

  constructor(offer: StoredTool, defersToServer = false, knownDigest?: string) {
    this.tool = offer.name;
    this.readOnly = defersToServer && offer.annotations?.readOnlyHint === true;
    this.#offer = offer;
    this.#digest = knownDigest;
  }

  /** The text that a model reads. */
  get definition(): JsonObject {
    const { title, description, inputSchema, outputSchema } = toOfferedTool(this.#offer);
    const members = Object.entries({ title, description, inputSchema, outputSchema });
    return Object.fromEntries(members.filter(([, value]) => value !== undefined)) as JsonObject;
  }

  get digest(): string {
    return (this.#digest ??= jsonDigest(this.definition));
  }
}

export function stateUnder(pins: ReadonlyMap<string, ToolPin>, claim: Claim): PinState {
  const pin = pins.get(claim.tool);
  if (!pin) return 'new';
  if (pin.digest !== claim.digest) return 'changed';
  return claim.readOnly && !pin.readOnly ? 'now-read-only' : 'accepted';
}
