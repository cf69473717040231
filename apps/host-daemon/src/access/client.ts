import type { Caller } from '@plugyard/core';

/** Whom a token stands for. */
export interface Client {
  /** Tells one token from another. */
  id: string;
  name: string;
  /** Only the owner manages plugins and answers approvals. */
  isOwner: boolean;
  readOnly: boolean;
  /** The instances whose tools it may use. Absent: all. With this it may use only its own assets. */
  plugins?: string[];
  /** It asks its user before each call, so the daemon does not ask again. */
  asksItself: boolean;
  /** It puts the daemon's approval form to a person, so its answer counts for its own calls. */
  showsForms?: boolean;
  /** It runs the calls that the daemon queues, and can do nothing else. */
  isWorker?: boolean;
}

/** How a model behind this client calls. Even with the owner's token, a model is not the owner. */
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
