import { z } from 'zod';
import { operation } from '../operation.js';
import { byId, flag, id } from '../params.js';

export const MAX_MESSAGE_LENGTH = 200_000;

export const CHAT = [
  operation('channels.list', 'List the chat channels', {}),
  operation('channels.info', "Show a channel's status, and the messages that it dropped", byId),
  operation('channels.pair', 'Start linking an account. New codes and the outcome come as "channel" events', {
    params: {
      id,
      phone: z.string().optional().describe("The account's number, for a pairing code in place of a QR code."),
      wait: flag.describe('Answer only once it is linked, and stream each code until then.'),
    },
    args: ['id'],
    events: 'onStatus',
  }),
  operation('channels.unlink', 'Unlink the account, or one device', {
    params: { id, device: id.optional() },
    args: ['id', 'device'],
  }),
  operation('channels.test', 'Send the owner a test message', { ...byId, cancellable: true }),

  operation('chat.open', "Stream the owner's chat with the agent, as application/x-ndjson, until you disconnect", {
    run: (_, { api, signal, emit }) => api.chat.open(emit, signal),
  }),
  operation('chat.send', 'Send a message to the open chat', {
    params: {
      text: z.string().min(1).max(MAX_MESSAGE_LENGTH),
      id: id.describe('Comes back in the "handled" event.'),
      seenQuestion: id
        .nullish()
        .describe('The id of the question that the writer saw, or null for none. By default, the open one.'),
    },
    args: ['text', 'id', 'seenQuestion'],
  }),
];
