import { type Caller, PlugyardError } from '@plugyard/core';
import { z } from 'zod';
import { agentCaller, type Client } from '../access/client.js';
import { operation } from './operation.js';
import { flag, id, limit, name, names, path } from './params.js';
import * as shapes from './shapes.js';

const as = z
  .strictObject({
    role: z.enum(['owner', 'agent']),
    name: z.string().optional(),
    id: id.optional(),
    readOnly: flag,
    instances: names,
    ownAssetsOnly: flag,
  })
  .optional()
  .describe("Only with the owner's token, which otherwise calls as the owner, unasked.");
const workflowSource = { file: name.describe('Names it in messages.'), text: z.string().describe('YAML or JSON.') };

function callerFor(client: Client, asked: z.output<typeof as>): Caller {
  if (client.isOwner) return asked ?? { role: 'owner', name: client.name };
  if (asked?.role === 'owner') throw new PlugyardError('NOT_ALLOWED', "Only the owner's token can call as the owner.");
  const caller = agentCaller(client);
  return { ...caller, readOnly: caller.readOnly || asked?.readOnly };
}

export const CALL_OPERATIONS = {
  'tools.list': operation(
    'List the tools that this token may call',
    { as },
    z.array(shapes.tool),
    ({ as }, { api, client }) => api.tools.list(callerFor(client, as)),
    { forClients: true },
  ),
  'tools.call': operation(
    'Call a tool. A call that fails is a result, with status 200',
    { name, input: z.unknown().optional().describe('An object.'), as },
    shapes.toolResult,
    ({ name, input, as }, { api, client, signal, emit }) =>
      api.tools.call(name, input, { ...callerFor(client, as), signal, onProgress: emit }),
    { forClients: true },
  ),
  'tools.overview': operation(
    "List tools with the owner's choices",
    { id: id.optional() },
    z.array(shapes.toolStatus),
    ({ id }, { api }) => api.tools.overview(id),
  ),
  'tools.get': operation('Show one tool', { name }, shapes.toolStatus, ({ name }, { api }) => api.tools.get(name)),
  'tools.set': operation(
    'Switch a tool on or off, or let it run unasked',
    { name, position: z.enum(['on', 'off', 'allow', 'ask']) },
    shapes.toolStatus,
    ({ name, position }, { api }) => api.tools.set(name, position),
  ),

  'commands.list': operation('List slash commands', {}, z.array(shapes.command), (_, { api }) => api.commands.list()),
  'commands.run': operation(
    'Run a slash command',
    { name, text: z.string().optional() },
    shapes.commandResult,
    ({ name, text }, { api, signal, emit }) => api.commands.run(name, text, { signal, onReply: emit }),
  ),
  'calls.list': operation(
    'Read the call log, newest first',
    { instance: id.optional(), tool: name.optional(), failed: flag, before: z.int().optional(), limit },
    z.array(shapes.callRecord),
    (query, { api }) => api.calls.list(query),
  ),

  'approvals.list': operation('List the approvals that are waiting', {}, z.array(shapes.approval), (_, { api }) =>
    api.approvals.list(),
  ),
  'approvals.answer': operation(
    'Answer an approval',
    {
      id,
      decision: z.enum(['once', 'always', 'deny']),
      by: name.optional().describe("Who answers, for the call log. By default the token's name."),
    },
    shapes.approval,
    ({ id, decision, by }, { api, client }) => api.approvals.answer(id, decision, by ?? client.name),
  ),

  'assets.list': operation(
    'List assets, newest first',
    { before: id.optional(), createdBy: id.optional(), limit },
    z.array(shapes.asset),
    (query, { api }) => api.assets.list(query),
  ),
  'assets.get': operation('Show one asset', { id }, shapes.asset, ({ id }, { api }) => api.assets.get(id)),
  'assets.add': operation(
    'Copy a file into the library',
    { path, name: name.optional() },
    shapes.asset,
    ({ path, name }, { api, signal }) => api.assets.add(path, { name, signal }),
  ),
  'assets.export': operation(
    'Copy an asset to a file',
    { id, target: path, overwrite: flag },
    z.object({ path }),
    ({ id, target, overwrite }, { api }) => api.assets.export(id, target, { overwrite }),
  ),
  'assets.remove': operation('Delete an asset', { id }, shapes.asset, ({ id }, { api }) => api.assets.remove(id)),

  'workflows.check': operation('Check a workflow', workflowSource, shapes.workflow, (source, { api }) =>
    api.workflows.check(source),
  ),
  'workflows.run': operation(
    'Run a workflow',
    { ...workflowSource, inputs: shapes.jsonObject.optional() },
    shapes.workflowRun,
    ({ inputs, ...source }, { api, signal, emit }) => api.workflows.run(source, { inputs, signal, onEvent: emit }),
  ),
  'workflows.resume': operation(
    'Go on with a run',
    { id, repeatInterrupted: flag },
    shapes.workflowRun,
    ({ id, repeatInterrupted }, { api, signal, emit }) =>
      api.workflows.resume(id, { repeatInterrupted, signal, onEvent: emit }),
  ),
  'workflows.runs': operation('List runs, newest first', { limit }, z.array(shapes.runSummary), (query, { api }) =>
    api.workflows.runs(query),
  ),
  'workflows.get': operation('Show one run', { id }, shapes.workflowRun, ({ id }, { api }) => api.workflows.get(id)),
};
