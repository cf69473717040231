import type { JsonObject, OfferedTool } from '@plugyard/core';
import type { ToolPin } from '../instances/instance.js';
import { jsonDigest } from './json-digest.js';

/** How a tool compares with what the owner has accepted. */
export type PinState = 'accepted' | 'new' | 'changed' | 'now-read-only';

/** As much of a `ServerClaim` as it takes to compare it with a pin. */
export interface Claim extends ToolPin {
  tool: string;
}

/** What a server says of one tool. Nobody has vouched for it until the owner pins it. */
export class ServerClaim implements Claim {
  readonly tool: string;
  /** The text that a model reads. */
  readonly definition: JsonObject;
  /** The server marks it read-only, and no manifest says otherwise. */
  readonly readOnly: boolean;
  #digest: string | undefined;

  constructor(
    { name, title, description, inputSchema, outputSchema, annotations }: OfferedTool,
    defersToServer = false,
    knownDigest?: string,
  ) {
    const members = Object.entries({ title, description, inputSchema, outputSchema });
    this.tool = name;
    this.#digest = knownDigest;
    this.definition = Object.fromEntries(members.filter(([, value]) => value !== undefined)) as JsonObject;
    this.readOnly = defersToServer && annotations?.readOnlyHint === true;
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
