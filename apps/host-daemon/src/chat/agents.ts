import { createAgent, type ModelAgent } from '@plugyard/agent';
import type { ModelAnswer, ToolImage } from '@plugyard/core';
import type { Host } from '@plugyard/host';

/** An agent on the host's tools and providers, whose history lies in the records of `space`. */
export function agentFor(host: Host, space: string, instructions?: () => string): ModelAgent {
  return createAgent({
    tools: host.tools,
    records: host.records(space),
    providers: () => host.providerAccess(),
    instructions,
  });
}

export function lookAt(
  host: Host,
  request: { prompt: string; image: ToolImage },
  signal: AbortSignal,
): Promise<ModelAnswer | null> {
  return agentFor(host, 'agent').lookAt(request, signal);
}
