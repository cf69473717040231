import type { Caller } from '@plugyard/core';

/** The holder of a token, and what it may do. */
export interface Client {
  /** The token's id. */
  id: string;
  name: string;
  /** Only the owner manages plugins and answers approvals. */
  isOwner: boolean;
  readOnly: boolean;
  /** The instances whose tools it may use; by default, all. If set, it may use only its own assets. */
  plugins?: string[];
  /** It asks its user before each call, so the daemon does not ask again. */
  asksItself: boolean;
  /** It shows the daemon's approval form to a person, so its answer counts for its own calls. */
  showsForms?: boolean;
  /** It runs the calls that the daemon queues, and can do nothing else. */
  isWorker?: boolean;
}

/** The `Caller` for a model that uses this client. It is an agent, even with the owner's token. */
export function agentCaller({ id, name, readOnly, plugins, asksItself }: Client): Caller {
  return {
    role: 'agent',
    id: `token:${id}`,
    name,
    readOnly,
    instances: plugins,
    ownAssetsOnly: plugins !== undefined,
    ...(asksItself && { approver: { ask: async () => ({ decision: 'once', by: name }) } }),
  };
}
