import { z } from 'zod';
import { operation } from '../operation.js';
import { byName, flag, id, name, names } from '../params.js';

export const ACCESS = [
  operation('tokens.list', 'List the issued tokens', {
    run: async (_, { api, client }) =>
      (await api.tokens.list()).map((token) => (token.id === client.id ? { ...token, isCurrent: true } : token)),
  }),
  operation('tokens.create', 'Issue a token for a client', {
    params: {
      name,
      readOnly: flag,
      plugins: names,
      asksItself: flag,
      showsForms: flag.describe('The client shows approval forms to a person, so its answers count for its own calls.'),
      isWorker: flag,
    },
    args: ['name'],
  }),
  operation('tokens.revoke', 'Revoke a token, by its name or id', byName),
  operation('tokens.link', 'Make a single-use link that signs the owner in to the page', {
    run: (_, { api, revoked }) => api.tokens.link(revoked),
  }),

  operation('approvals.list', 'List the approvals that are waiting', {}),
  operation('approvals.answer', 'Answer an approval', {
    params: {
      id,
      decision: z.enum(['once', 'always', 'deny']),
      by: name.optional().describe("Who answers, for the call log. By default the token's name."),
    },
    args: ['id', 'decision', 'by'],
    run: ({ id, decision, by }, { api, client }) => api.approvals.answer(id, decision, by ?? client.name),
  }),
];
