import { z } from 'zod';
import { operation } from '../operation.js';
import { byId, byName, callFilters, id, limit, name } from '../params.js';
import { as, callerFor } from './caller.js';

const position = z.enum(['on', 'off', 'allow', 'ask']);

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
      request.api.tools.call(name, input, { ...callerFor(as, request), onProgress: request.emit }),
  }),
  operation('tools.overview', "List tools with the owner's choices", { params: { id: id.optional() }, args: ['id'] }),
  operation('tools.get', 'Show one tool', byName),
  operation('tools.set', 'Switch a tool on or off, or let it run without approval', {
    params: { name, position },
    args: ['name', 'position'],
  }),
  operation('tools.setMatching', "The same for all of a plugin's tools, or for those that match a pattern", {
    params: { pattern: z.string().describe("A plugin's id, or a pattern such as `github__get_*`."), position },
    args: ['pattern', 'position'],
  }),
  operation('tools.setTimeout', "Give a tool a time limit of its own, or go back to its plugin's", {
    params: { name, seconds: z.int().optional() },
    args: ['name', 'seconds'],
  }),

  operation('reviews.get', "Compare a server's tools with those that the owner has accepted", byId),
  operation('reviews.accept', "Pin a server's tools, and accept their read-only hints", {
    params: { id, stamp: z.string().optional().describe('From the review that the owner was shown.') },
    args: ['id', 'stamp'],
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
