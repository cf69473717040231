import {
  abortWith,
  type ApprovalAnswer,
  ApprovalDecided,
  type ApprovalRequest,
  type Caller,
  PlugyardError,
  type Tool,
  toAnswer,
  untilAborted,
} from '@plugyard/core';
import type { OpenCall } from '../calls/call-log.js';
import type { Context } from '../context.js';
import type { Instance } from '../instances/instance.js';

export const APPROVAL_TIMEOUT_MS = 2 * 60_000;

/** `on` and `off` decide whether agents see a tool. `allow` lets them run it unasked, and `ask` takes that back. */
export type ToolSwitch = 'on' | 'off' | 'allow' | 'ask';

export function needsApproval(instance: Instance, tool: Tool): boolean {
  return tool.effects !== 'none' && !instance.toolChoices.get(tool.localName)?.alwaysAllowed;
}

/** Resolves if the owner says yes. Anything else, silence too, is a no. `row` records the wait and the answer. */
export async function askForApproval(
  context: Context,
  request: ApprovalRequest,
  caller: Caller,
  row: OpenCall,
): Promise<'once' | 'always'> {
  caller.signal?.throwIfAborted();
  const { tool } = request;
  const approver = caller.approver ?? context.options.approver;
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
  const unlink = abortWith(over, caller.signal, context.closing.signal);
  const cancelTimer = context.clock.after(APPROVAL_TIMEOUT_MS, () => over.abort());
  let answer: ApprovalAnswer | undefined;
  let isSilence = false;
  try {
    answer = toAnswer(await untilAborted(approver.ask(request, signal), signal), 'approver');
    over.abort(new ApprovalDecided(answer.decision));
  } catch {
    if (caller.signal?.aborted || context.closing.signal.aborted) {
      endWait('withdrawn');
      caller.signal?.throwIfAborted();
      throw new PlugyardError('PLUGIN_STOPPED', 'Not run: the host is closing.');
    }
    isSilence = signal.aborted;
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

export function switchTool({ database, events }: Context, tool: Tool, position: ToolSwitch): void {
  const column = position === 'on' || position === 'off' ? 'switched_on' : 'always_allowed';
  database.commit(() =>
    database.run(
      `INSERT INTO tool_choices (instance, tool, ${column}) SELECT id, ?2, ?3 FROM instances WHERE id = ?1
       ON CONFLICT DO UPDATE SET ${column} = ?3`,
      tool.instance,
      tool.localName,
      Number(position === 'on' || position === 'allow'),
    ),
  );
  events.emit({ type: 'changed', instance: tool.instance });
}
