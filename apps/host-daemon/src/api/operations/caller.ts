import { type Asker, type Caller, PlugyardError } from '@plugyard/core';
import { z } from 'zod';
import { agentCaller } from '../../access/client.js';
import type { OperationRequest } from '../operation.js';
import { flag, id } from '../params.js';

const traceContext = z.strictObject({ traceparent: z.string(), tracestate: z.string().optional() });

export const as = z
  .strictObject({
    role: z.enum(['owner', 'agent']),
    name: z.string().optional(),
    id: id.optional(),
    forOwner: flag,
    readOnly: flag,
    instances: z.array(z.string()).readonly().optional(),
    ownAssetsOnly: flag,
    exactNumbers: flag,
    binaryAsAssets: flag,
    approver: flag.describe(
      'Stream each approval request as {"event": {"approval": {"id", "request"}}}, for approvals.answer.',
    ),
    approvalPatienceMs: z
      .int()
      .min(0)
      .max(120_000)
      .optional()
      .describe('Then fail with APPROVAL_PENDING, and go on asking.'),
    trace: z.strictObject({ parent: traceContext.optional() }).optional(),
    asker: flag.describe('Stream each question of the call as {"event": {"question"}}, for questions.answer.'),
  } satisfies Record<Exclude<keyof Caller, 'signal' | 'onProgress' | 'context' | 'presence'>, z.ZodType>)
  .optional()
  .describe("The caller to act as. It needs the owner's token, which by default calls as the owner, with no approval.");

export function callerFor(asked: z.output<typeof as>, request: OperationRequest): Caller {
  const { client, clientApprover, emit, signal } = request;
  if (client.isOwner) {
    if (!asked) return { role: 'owner', name: client.name, signal };
    // The answer comes in a request of its own.
    const asker: Asker = (question) => new Promise(() => emit({ question }));
    const approver = asked.approver ? clientApprover : undefined;
    return { ...asked, signal, approver, asker: asked.asker ? asker : undefined };
  }
  if (asked?.role === 'owner' || asked?.approver || asked?.asker)
    throw new PlugyardError('NOT_ALLOWED', "Only the owner's token can call as the owner, or answer approvals.");
  const caller = agentCaller(client);
  return {
    ...caller,
    signal,
    readOnly: caller.readOnly || asked?.readOnly,
    approvalPatienceMs: asked?.approvalPatienceMs,
    trace: asked?.trace,
  };
}
