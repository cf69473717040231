import {
  type ApprovalAnswer,
  ApprovalDecided,
  type Approver,
  type Caller,
  type Clock,
  deferred,
  PlugyardError,
  toAnswer,
  untilAborted,
} from '@plugyard/core';
import type { Shares } from './shares.js';

/** How long a question stays open once its caller has left, and how long its answer then waits for the repeated call. */
export const HELD_APPROVAL_MS = 10 * 60_000;

export interface ImpatientCall {
  /** Equal for a repeat by the same caller, with the same input, of the same code. */
  key: string;
  caller: Caller;
  patienceMs: number;
  inputLength: number;
  /** For an "always" that comes while no call waits. */
  onAlways: () => void;
}

interface Question {
  /** Never rejects. */
  answer: Promise<ApprovalAnswer>;
  withdraw: () => void;
}

interface Deps {
  clock: Clock;
  closing: AbortSignal;
  approvalShares: Shares;
  report: (error: unknown) => void;
}

/**
 * Questions to the owner that outlast their call. A yes runs nothing by itself: it is spent by the next identical call,
 * so a tool never runs behind the back of a caller that was told "not run", and never twice.
 */
export class HeldApprovals {
  readonly #deps: Deps;
  /** Each function removes its question, and hands it over. */
  readonly #held = new Map<string, () => Question>();

  constructor(deps: Deps) {
    this.#deps = deps;
    deps.closing.addEventListener('abort', () => this.#held.forEach((take) => take().withdraw()));
  }

  /** Asks `approver`, unless that has been asked already. Rejects with `APPROVAL_PENDING` when patience runs out. */
  around(approver: Approver, call: ImpatientCall): Approver {
    return {
      ask: async (request, signal) => {
        const question = this.#held.get(call.key)?.() ?? pose((open) => approver.ask(request, open));
        const expired = deferred<undefined>();
        const cancelTimer = this.#deps.clock.after(call.patienceMs, () => expired.resolve(undefined));
        try {
          const answer = await untilAborted(Promise.race([question.answer, expired.promise]), signal);
          if (answer) return answer;
          this.#hold(question, call);
        } catch (error) {
          question.withdraw();
          throw error;
        } finally {
          cancelTimer();
        }
        throw stillWaiting(request.tool.name);
      },
    };
  }

  #hold(question: Question, { key, caller, inputLength, onAlways }: ImpatientCall): void {
    const { clock, approvalShares, report } = this.#deps;
    if (this.#held.has(key)) return question.withdraw();
    const release = approvalShares.take(caller, inputLength);
    const expireLater = (): (() => void) => clock.after(HELD_APPROVAL_MS, () => take().withdraw());
    let cancelExpiry = expireLater();
    const take = (): Question => {
      this.#held.delete(key);
      cancelExpiry();
      release();
      return question;
    };
    this.#held.set(key, take);
    const onAnswer = ({ decision }: ApprovalAnswer): void => {
      if (this.#held.get(key) !== take) return;
      cancelExpiry();
      cancelExpiry = expireLater();
      if (decision !== 'always') return;
      take();
      onAlways();
    };
    question.answer.then(onAnswer).catch(report);
  }
}

function pose(ask: (signal: AbortSignal) => ReturnType<Approver['ask']>): Question {
  const open = new AbortController();
  const answer = ask(open.signal)
    .catch(() => 'deny' as const)
    .then((given) => toAnswer(given, 'approver'));
  void answer.then(({ decision }) => open.abort(new ApprovalDecided(decision)));
  return { answer, withdraw: () => open.abort() };
}

function stillWaiting(tool: string): PlugyardError {
  return new PlugyardError('APPROVAL_PENDING', `Not run yet: ${tool} is waiting for the owner's approval.`, {
    hint: `Tell the user, who has ${HELD_APPROVAL_MS / 60_000} minutes to answer. Then repeat this call with the same input, and it runs once.`,
    remedy: { action: 'answer-approval' },
  });
}
