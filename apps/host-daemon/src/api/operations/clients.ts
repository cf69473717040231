import { CLIENT_NAMES } from '@plugyard/client-configs/clients';
import { z } from 'zod';
import { operation } from '../operation.js';
import { localServer, name, names, texts } from '../params.js';

const server = {
  program: localServer.optional().describe('What starts the CLI. Default: the one that runs the daemon.'),
  plugins: names,
  tools: z.enum(['all', 'search']).optional(),
  maxNameLength: z.int().min(16).max(64).optional(),
};

export const CLIENTS = [
  operation('clients.server', 'Show the command that serves MCP on stdio', { params: server }),
  operation('clients.snippet', "Make the snippet for a client's settings", {
    params: {
      client: z.enum(CLIENT_NAMES),
      ...server,
      origin: name.optional().describe("The daemon's address, to connect over HTTP. It issues a token."),
      env: texts.optional(),
    },
    args: ['client'],
  }),
];
