import { z } from 'zod';
import { operation } from '../operation.js';
import { byName, callFilters, id, limit, name } from '../params.js';
import { as, callerFor } from './caller.js';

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
  operation('tools.setTimeout', "Give a tool a time limit of its own, or go back to its plugin's", {
    params: { name, seconds: z.int().optional() },
    args: ['name', 'seconds'],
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
