import type { Approver, Asset, Caller } from '@plugyard/core';

/** Whom a token stands for. */
export interface Client {
  /** Tells one token from another. */
  id: string;
  name: string;
  /** Only the owner manages plugins and answers approvals. */
  isOwner: boolean;
  readOnly: boolean;
  /** The instances whose tools it may use. Absent: all. */
  plugins?: string[];
  /** It asks its user before each call, so the daemon does not ask again. */
  asksItself: boolean;
  /** It runs the calls that the daemon queues, and can do nothing else. */
  isWorker?: boolean;
}

const ALREADY_ASKED: Approver = { ask: async () => 'once' };

/** How a model behind this client calls. Even with the owner's token, a model is not the owner. */
export function agentCaller({ name, readOnly, plugins, asksItself }: Client): Caller {
  return { role: 'agent', name, readOnly, instances: plugins, ...(asksItself && { approver: ALREADY_ASKED }) };
}

/** A client that is limited to some plugins sees the assets that their tools made, and no others. */
export function maySee(client: Client, asset: Asset, ownTools: readonly { name: string }[]): boolean {
  return client.plugins === undefined || ownTools.some(({ name }) => name === asset.origin);
}
