import {
  ApprovalDecided,
  type ApprovalDecision,
  type ApprovalRequest,
  type Approver,
  deferred,
  type JsonObject,
} from '@plugyard/core';
import type { Deps } from '../options.js';
import { speakApproval } from './wording.js';

const APPROVAL_TIMEOUT_MS = 120_000;
const WIRE_DECISIONS = { once: 'yes', always: 'always', deny: 'no' };

export type Notify = (method: 'progress' | 'context' | 'approval' | 'approval-resolved', params: JsonObject) => void;
type Settle = (decision: ApprovalDecision, via: 'voice' | 'chat' | 'timeout') => void;

/** Asks on one call and in the chat at once. The first answer wins. */
export class CallApprovals implements Approver {
  readonly #deps: Deps;
  readonly #notify: Notify;
  readonly #open = new Map<string, Settle>();
  #count = 0;

  constructor(deps: Deps, notify: Notify) {
    this.#deps = deps;
    this.#notify = notify;
  }

  get isWaiting(): boolean {
    return this.#open.size > 0;
  }

  async ask(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalDecision> {
    if (signal.aborted) return 'deny';
    const { channel, clock } = this.#deps;
    const approvalId = `ap${++this.#count}`;
    const { promise, resolve } = deferred<ApprovalDecision>();
    const inChat = new AbortController();
    const settle: Settle = (decision, via) => {
      if (!this.#open.delete(approvalId)) return;
      cancelTimer();
      signal.removeEventListener('abort', onWithdrawn);
      inChat.abort();
      this.#notify('approval-resolved', { approvalId, decision: WIRE_DECISIONS[decision], via });
      resolve(decision);
    };
    // The format has no `via` for the page or the CLI, so any written answer counts as the chat's.
    const onWithdrawn = (): void =>
      signal.reason instanceof ApprovalDecided ? settle(signal.reason.decision, 'chat') : settle('deny', 'timeout');
    const cancelTimer = clock.after(APPROVAL_TIMEOUT_MS, () => settle('deny', 'timeout'));
    signal.addEventListener('abort', onWithdrawn);
    this.#open.set(approvalId, settle);
    this.#notify('approval', { approvalId, prompt: speakApproval(request) });
    if (channel.type !== 'desktop') {
      void channel.askApproval(request, inChat.signal).then((decision) => decision && settle(decision, 'chat'));
    }
    return promise;
  }

  /** Whether the approval was still open. A spoken yes is never "always". */
  answer(approvalId: string, isApproved: boolean): boolean {
    const settle = this.#open.get(approvalId);
    settle?.(isApproved ? 'once' : 'deny', 'voice');
    return settle !== undefined;
  }

  denyAll(): void {
    for (const settle of [...this.#open.values()].reverse()) settle('deny', 'timeout');
  }
}
