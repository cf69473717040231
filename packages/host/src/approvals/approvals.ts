import {
  abortWith,
  ApprovalDecided,
  type ApprovalDecision,
  type ApprovalRequest,
  type Caller,
  PlugyardError,
  type Tool,
  untilAborted,
} from '@plugyard/core';
import type { Context } from '../context.js';
import type { Instance } from '../instances/instance.js';

export const APPROVAL_TIMEOUT_MS = 2 * 60_000;

/** `on` and `off` decide whether agents see a tool. `allow` lets them run it unasked, and `ask` takes that back. */
export type ToolSwitch = 'on' | 'off' | 'allow' | 'ask';

export function needsApproval(instance: Instance, tool: Tool): boolean {
  return tool.effects !== 'none' && !instance.toolChoices.get(tool.localName)?.alwaysAllowed;
}

/** Resolves if the owner says yes. Anything else, silence too, is a no. */
export async function askForApproval(
  context: Context,
  request: ApprovalRequest,
  caller: Caller,
): Promise<'once' | 'always'> {
  caller.signal?.throwIfAborted();
  const { tool } = request;
  const approver = caller.approver ?? context.options.approver;
  if (!approver) {
    throw new PlugyardError('APPROVAL_DENIED', `Not run: ${tool.name} needs approval, and there is nobody to ask.`, {
      hint: `Pass an approver to createHost(), or run: plugyard tools allow ${tool.name}`,
    });
  }
  const over = new AbortController();
  const { signal } = over;
  const unlink = abortWith(over, caller.signal, context.closing.signal);
  const cancelTimer = context.clock.after(APPROVAL_TIMEOUT_MS, () => over.abort());
  let decision: ApprovalDecision | 'silence';
  try {
    decision = await untilAborted(approver.ask(request, signal), signal);
    over.abort(new ApprovalDecided(decision));
  } catch {
    caller.signal?.throwIfAborted();
    if (context.closing.signal.aborted) throw new PlugyardError('PLUGIN_STOPPED', 'Not run: the host is closing.');
    decision = over.signal.aborted ? 'silence' : 'deny';
  } finally {
    cancelTimer();
    unlink();
    over.abort();
  }
  if (decision === 'once' || decision === 'always') return decision;
  const why =
    decision === 'silence' ? `gave no answer in ${APPROVAL_TIMEOUT_MS / 60_000} minutes about` : 'did not approve';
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
