import {
  abortWith,
  type ApprovalAnswer,
  ApprovalDecided,
  type ApprovalRequest,
  type Approver,
  type Caller,
  type Clock,
  PlugyardError,
  toAnswer,
  untilAborted,
} from '@plugyard/core';
import type { OpenCall } from '../log/call-log.js';
import type { HeldApprovals, ImpatientCall } from './held-approvals.js';

export const APPROVAL_TIMEOUT_MS = 2 * 60_000;

export interface ApprovalDeps {
  clock: Clock;
  closing: AbortSignal;
  approver?: Approver;
  heldApprovals: HeldApprovals;
}

/**
 * Resolves if the owner approves. Anything else is a denial, a timeout too, unless an `impatient` call leaves its
 * question open. `row` records the wait and the answer.
 */
export async function askForApproval(
  { clock, closing, approver: hostApprover, heldApprovals }: ApprovalDeps,
  request: ApprovalRequest,
  caller: Caller,
  row: OpenCall,
  impatient?: ImpatientCall,
): Promise<'once' | 'always'> {
  caller.signal?.throwIfAborted();
  const { tool } = request;
  const approver = caller.approver ?? hostApprover;
  const endWait = row.wait();
  if (!approver) {
    endWait('denied');
    throw new PlugyardError('APPROVAL_DENIED', `Not run: ${tool.name} needs approval, and there is nobody to ask.`, {
      hint: 'Pass an approver to createHost(), or always allow this tool.',
      remedy: { action: 'set-tool', tool: tool.name, position: 'allow' },
    });
  }
  const over = new AbortController();
  const { signal } = over;
  const unlink = abortWith(over, caller.signal, closing);
  const cancelTimer = clock.after(APPROVAL_TIMEOUT_MS, () => over.abort());
  let answer: ApprovalAnswer | undefined;
  let isSilence = false;
  try {
    const asked = impatient ? heldApprovals.around(approver, impatient) : approver;
    answer = toAnswer(await untilAborted(asked.ask(request, signal), signal), 'approver');
    over.abort(new ApprovalDecided(answer.decision));
  } catch (error) {
    if (caller.signal?.aborted || closing.aborted) {
      endWait('withdrawn');
      caller.signal?.throwIfAborted();
      throw new PlugyardError('PLUGIN_STOPPED', 'Not run: the host is closing.');
    }
    isSilence = signal.aborted;
    if (impatient && !isSilence) {
      endWait('withdrawn');
      throw error;
    }
  } finally {
    cancelTimer();
    unlink();
    over.abort();
  }
  if (answer?.decision === 'once' || answer?.decision === 'always') {
    endWait('approved', answer.by);
    return answer.decision;
  }
  endWait('denied', answer?.by);
  const why = isSilence ? `gave no answer in ${APPROVAL_TIMEOUT_MS / 60_000} minutes about` : 'did not approve';
  throw new PlugyardError('APPROVAL_DENIED', `Not run: the owner ${why} ${tool.name}.`);
}
