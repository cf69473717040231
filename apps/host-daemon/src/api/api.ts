import type { ApprovalDecision } from '@plugyard/core';
import type { Host, HostEvent } from '@plugyard/host';
import type { IssuedToken, TokenScope } from '../access/tokens.js';
import type { ApprovalEvent, PendingApproval } from '../approval-queue.js';
import type { ChannelEvent, ChatApis } from '../chat/api.js';
import type { ClientsApi } from '../clients-api.js';
import type { WorkersStatus } from '../workers.js';

export type DaemonEvent = HostEvent | ApprovalEvent | ChannelEvent;

/** What the CLI's commands are written against. Both an embedded host and the daemon's HTTP client implement it. */
export interface Api
  extends ChatApis,
    Omit<
      Host,
      | 'tools'
      | 'secrets'
      | 'start'
      | 'records'
      | 'subscribe'
      | 'watchResource'
      | 'serveChannels'
      | 'providerAccess'
      | typeof Symbol.asyncDispose
    > {
  tools: Omit<Host['tools'], 'listSerialized'>;
  /** The key that seals the secrets never travels over HTTP. */
  secrets: Omit<Host['secrets'], 'exportKey'>;
  tokens: {
    /** Over HTTP, `isCurrent` marks the token that asks. */
    list(): Promise<(IssuedToken & { isCurrent?: boolean })[]>;
    /** Only this result holds the token itself. The token can use tools, and cannot manage anything. */
    create(name: string, scope?: TokenScope): Promise<IssuedToken & { token: string }>;
    revoke(idOrName: string): Promise<IssuedToken[]>;
    /** A single-use link that signs the owner in to the page. It stops working when `revoked` fires. */
    link(revoked?: AbortSignal): Promise<{ url: string }>;
  };
  clients: ClientsApi;
  workers: { status(): Promise<WorkersStatus> };
  approvals: {
    list(): Promise<PendingApproval[]>;
    /** `by` names who answered, for the call log. */
    answer(id: string, decision: ApprovalDecision, by?: string): Promise<PendingApproval>;
  };
}
