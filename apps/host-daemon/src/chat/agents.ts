import { type AgentOptions, createAgent, type ModelAgent } from '@plugyard/agent';
import type { Host } from '@plugyard/host';

/** An agent on the host's tools and providers, whose history lies in the records of `space`. */
export function agentFor(host: Host, space: string, overrides?: Partial<AgentOptions>): ModelAgent {
  return createAgent({
    tools: host.tools,
    records: host.records(space),
    providers: () => host.providerAccess(),
    ...overrides,
  });
}
