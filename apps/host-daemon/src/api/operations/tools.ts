import { type Asker, type Caller, PlugyardError } from '@plugyard/core';
import { z } from 'zod';
import { agentCaller } from '../../access/client.js';
import { type OperationRequest, operation } from '../operation.js';
import { byName, callFilters, flag, id, limit, name } from '../params.js';

const as = z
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
    asker: flag.describe('Stream each question of the call as {"event": {"question"}}, for questions.answer.'),
  } satisfies Record<Exclude<keyof Caller, 'signal' | 'onProgress' | 'context' | 'presence'>, z.ZodType>)
  .optional()
  .describe("The caller to act as. It needs the owner's token, which by default calls as the owner, with no approval.");

function callerFor(asked: z.output<typeof as>, { client, clientApprover, emit }: OperationRequest): Caller {
  if (client.isOwner) {
    if (!asked) return { role: 'owner', name: client.name };
    // The answer comes in a request of its own.
    const asker: Asker = (question) => new Promise(() => emit({ question }));
    return { ...asked, approver: asked.approver ? clientApprover : undefined, asker: asked.asker ? asker : undefined };
  }
  if (asked?.role === 'owner' || asked?.approver || asked?.asker)
    throw new PlugyardError('NOT_ALLOWED', "Only the owner's token can call as the owner, or answer approvals.");
  const caller = agentCaller(client);
  return { ...caller, readOnly: caller.readOnly || asked?.readOnly };
}

export const TOOLS = [
  operation('tools.list', 'List the tools that this token may call', {
    params: { as },
    forClients: true,
    run: ({ as }, request) => request.api.tools.list(callerFor(as, request)),
  }),
  operation('tools.search', 'Find tools that this token may call by keywords, best first', {
    params: { text: z.string(), limit, as },
    forClients: true,
    run: ({ text, limit, as }, request) => request.api.tools.search(text, { limit }, callerFor(as, request)),
  }),
  operation('tools.call', 'Call a tool. A call that fails is a result, with status 200', {
    params: { name, input: z.unknown().optional().describe('An object.'), as },
    forClients: true,
    run: ({ name, input, as }, request) =>
      request.api.tools.call(name, input, {
        ...callerFor(as, request),
        signal: request.signal,
        onProgress: request.emit,
      }),
  }),
  operation('tools.overview', "List tools with the owner's choices", { params: { id: id.optional() }, args: ['id'] }),
  operation('tools.get', 'Show one tool', byName),
  operation('tools.set', 'Switch a tool on or off, or let it run without approval', {
    params: { name, position: z.enum(['on', 'off', 'allow', 'ask']) },
    args: ['name', 'position'],
  }),

  operation('commands.list', 'List slash commands', {}),
  operation('commands.run', 'Run a slash command', {
    params: { name, text: z.string().optional() },
    args: ['name', 'text'],
    events: 'onReply',
  }),

  operation('calls.list', 'Read the call log, newest first', {
    params: { ...callFilters, before: z.int().optional(), after: z.int().optional(), limit },
  }),
];
