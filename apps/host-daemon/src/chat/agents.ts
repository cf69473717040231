import { type AgentOptions, createAgent, type ModelAgent } from '@plugyard/agent';
import type { Clock } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import { type ApprovalQueue, named } from '../approval-queue.js';
import { hintWithCommand } from '../remedies.js';

/** An agent on the host's tools and providers, whose history is stored in the records of `space`. */
export function agentFor(host: Host, space: string, overrides?: Partial<AgentOptions>): ModelAgent {
  return createAgent({
    tools: host.tools,
    content: host.content,
    records: host.records(space),
    providers: () => host.providerAccess(),
    ...overrides,
  });
}

/** Also queues the agent's approvals, so that the page and the CLI can answer them, and adds commands to its errors. */
export function forChat(chatName: string, agent: ModelAgent, approvals: ApprovalQueue): ModelAgent {
  return {
    ...agent,
    async runTurn(turn) {
      const { caller } = turn;
      const approver = caller?.approver && approvals.alongside(named(chatName, caller.approver));
      const result = await agent.runTurn(approver ? { ...turn, caller: { ...caller, approver } } : turn);
      return result.error ? { ...result, error: hintWithCommand(result.error) } : result;
    },
  };
}

/** For the system prompt. It has no time of day, so that a provider can cache the prompt. */
export function todayIn(timeZone: string, clock: Clock): string {
  const day = new Date(clock.now()).toLocaleDateString('en', { dateStyle: 'full', timeZone });
  return `Today is ${day}, in the time zone ${timeZone}.`;
}
