import { z } from 'zod';
import { operation } from '../operation.js';
import { id, name, texts } from '../params.js';
import { as, callerFor } from './caller.js';

const completionRequest = z.strictObject({
  ref: z.union([
    z.strictObject({ type: z.literal('ref/prompt'), name }),
    z.strictObject({ type: z.literal('ref/resource'), uri: z.string() }),
  ]),
  argument: z.strictObject({ name, value: z.string() }),
  context: z.strictObject({ arguments: texts.optional() }).optional(),
});

export const CONTENT = [
  operation('content.list', "List MCP servers' instructions, prompts, resources and templates", {
    params: { as },
    forClients: true,
    run: ({ as }, request) => request.api.content.list(callerFor(as, request)),
  }),
  operation('content.getPrompt', "Fill in one of a server's prompts", {
    params: { id, name, arguments: texts.optional(), as },
    forClients: true,
    run: ({ id, name, arguments: args, as }, request) =>
      request.api.content.getPrompt(id, name, args, callerFor(as, request)),
  }),
  operation('content.readResource', "Read one of a server's resources, by the server's own address for it", {
    params: { id, uri: z.string(), as },
    forClients: true,
    run: ({ id, uri, as }, request) => request.api.content.readResource(id, uri, callerFor(as, request)),
  }),
  operation('content.complete', 'Complete an argument of a prompt or a resource template', {
    params: { id, request: completionRequest, as },
    forClients: true,
    run: ({ id, request: typed, as }, request) => request.api.content.complete(id, typed, callerFor(as, request)),
  }),
];
