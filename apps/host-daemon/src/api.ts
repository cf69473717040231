import type { ApprovalDecision } from '@plugyard/core';
import type { Host, HostEvent } from '@plugyard/host';
import type { IssuedToken, TokenScope } from './access/tokens.js';
import type { ApprovalEvent, PendingApproval } from './approval-desk.js';
import type { ChannelEvent, ChatApis } from './chat/api.js';
import type { WorkersStatus } from './workers.js';

export type DaemonEvent = HostEvent | ApprovalEvent | ChannelEvent;

/** What the CLI's commands are written against. A host in the same process and a daemon over HTTP both give it. */
export interface Api
  extends ChatApis,
    Omit<
      Host,
      'secrets' | 'start' | 'records' | 'subscribe' | 'serveChannels' | 'providerAccess' | typeof Symbol.asyncDispose
    > {
  /** The key that seals the secrets never travels over HTTP. */
  secrets: Omit<Host['secrets'], 'exportKey'>;
  tokens: {
    list(): Promise<IssuedToken[]>;
    /** The only time that the token itself is given out. It can use tools, and cannot manage anything. */
    create(name: string, scope?: TokenScope): Promise<IssuedToken & { token: string }>;
    revoke(idOrName: string): Promise<IssuedToken[]>;
    /** An address of the page that signs the owner in, once. It ends with the token that asked for it. */
    link(revoked?: AbortSignal): Promise<{ url: string }>;
  };
  workers: { status(): Promise<WorkersStatus> };
  approvals: {
    list(): Promise<PendingApproval[]>;
    /** `by` says who answers, for the call log. */
    answer(id: string, decision: ApprovalDecision, by?: string): Promise<PendingApproval>;
  };
}
