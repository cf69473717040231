import { randomBytes } from 'node:crypto';
import {
  type ApprovalAnswer,
  type ApprovalDecision,
  type ApprovalRequest,
  type Approver,
  deferred,
  type JsonObject,
  PlugyardError,
  toAnswer,
  untilAborted,
} from '@plugyard/core';

const REFUSED_BY_DAEMON: ApprovalAnswer = { decision: 'deny', by: 'daemon' };

export interface PendingApproval {
  id: string;
  tool: string;
  description: string;
  /** With secrets masked. */
  input: JsonObject;
  caller?: string;
  askedAt: string;
}

export type ApprovalEvent =
  | { type: 'approval'; approval: PendingApproval }
  | { type: 'approval-closed'; id: string; decision: ApprovalDecision | 'withdrawn' };

/** An approver whose answers say who gave them. */
export interface NamedApprover extends Approver {
  ask(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalAnswer>;
}

export function named(by: string, approver: Approver): NamedApprover {
  return { ask: async (request, signal) => toAnswer(await approver.ask(request, signal), by) };
}

/** The approval requests that wait for the owner. The CLI, the page, a chat or an MCP client can answer any of them. */
export class ApprovalQueue implements Approver {
  readonly #pending = new Map<string, { approval: PendingApproval; decide: (answer: ApprovalAnswer) => void }>();
  readonly #emit: (event: ApprovalEvent) => void;
  #fallback: NamedApprover | undefined;

  constructor(emit: (event: ApprovalEvent) => void) {
    this.#emit = emit;
  }

  /** Queues the request, and also asks in the owner's chats. */
  ask(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalAnswer> {
    return this.#ask(request, signal, () => this.#fallback?.ask(request, signal));
  }

  /** An approver that queues the request, and also asks `other`. The first answer wins, and a rejection is no answer. */
  alongside(other: NamedApprover): Approver {
    return { ask: (request, signal) => this.#ask(request, signal, () => other.ask(request, signal)) };
  }

  /** An approver that queues the request, and gives its id to `notify`, for someone who will call `answer`. */
  notifying(notify: (id: string, request: ApprovalRequest) => void): Approver {
    return { ask: (request, signal) => this.#ask(request, signal, (id) => notify(id, request)) };
  }

  /** Sets who is also asked when the caller has no approver of its own. */
  forwardTo(approver: NamedApprover): void {
    this.#fallback = approver;
  }

  list(): PendingApproval[] {
    return [...this.#pending.values()].map(({ approval }) => approval);
  }

  answer(id: string, answer: ApprovalAnswer): PendingApproval {
    const pending = this.#pending.get(id);
    if (!pending) {
      throw new PlugyardError(
        'NOT_FOUND',
        `No approval ${JSON.stringify(id)} is waiting. It may have been answered, or have expired.`,
        {
          hint: 'To list the waiting ones, run: plugyard approvals list',
        },
      );
    }
    this.#pending.delete(id);
    pending.decide(answer);
    return pending.approval;
  }

  refuseAll(): void {
    for (const { id } of this.list()) this.answer(id, REFUSED_BY_DAEMON);
  }

  /** The host aborts `signal` once it has an answer, which withdraws the question everywhere else. */
  async #ask(
    request: ApprovalRequest,
    signal: AbortSignal,
    askAlso: (id: string) => Promise<ApprovalAnswer> | void,
  ): Promise<ApprovalAnswer> {
    const { tool, input, caller } = request;
    const id = randomBytes(4).toString('hex');
    const approval = {
      id,
      tool: tool.name,
      description: tool.description,
      input,
      caller,
      askedAt: new Date().toISOString(),
    };
    const answered = deferred<ApprovalAnswer>();
    this.#pending.set(id, { approval, decide: answered.resolve });
    this.#emit({ type: 'approval', approval });
    askAlso(id)?.then(answered.resolve, () => {});
    let answer: ApprovalAnswer | undefined;
    try {
      answer = await untilAborted(answered.promise, signal);
      return answer;
    } finally {
      this.#pending.delete(id);
      this.#emit({ type: 'approval-closed', id, decision: answer?.decision ?? 'withdrawn' });
    }
  }
}
