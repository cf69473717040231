import { z } from 'zod';
import { operation } from '../api/operation.js';
import { flag, id } from '../api/params.js';
import { channel, channelStatus, nothing } from '../api/shapes.js';

export const MAX_MESSAGE_LENGTH = 200_000;

export const CHAT_OPERATIONS = {
  'channels.list': operation('List the chat channels', {}, z.array(channel), (_, { api }) => api.channels.list()),
  'channels.info': operation("Show a channel's status, and what it has dropped", { id }, channel, ({ id }, { api }) =>
    api.channels.info(id),
  ),
  'channels.pair': operation(
    'Start linking an account. Fresh codes and the end of it come as "channel" events',
    {
      id,
      phone: z.string().optional().describe("The account's number, for a pairing code in place of a QR code."),
      wait: flag.describe('Answer only once it is linked, and stream each code until then.'),
    },
    channelStatus,
    ({ id, ...options }, { api, signal, emit }) => api.channels.pair(id, { ...options, signal, onStatus: emit }),
  ),
  'channels.unlink': operation('Unlink the account', { id }, channel, ({ id }, { api }) => api.channels.unlink(id)),
  'channels.test': operation('Send the owner a test message', { id }, channel, ({ id }, { api, signal }) =>
    api.channels.test(id, { signal }),
  ),

  'chat.open': operation(
    "Follow the owner's chat with the agent, as application/x-ndjson, until you hang up",
    {},
    nothing,
    (_, { api, signal, emit }) => api.chat.open(emit, signal).then(() => null),
  ),
  'chat.send': operation(
    'Say something in the open chat',
    {
      text: z.string().min(1).max(MAX_MESSAGE_LENGTH),
      id: id.describe('Comes back in the "handled" event.'),
      seenQuestion: id
        .nullish()
        .describe('The question that the writer had before them, or null for none. By default, the open one.'),
    },
    nothing,
    ({ text, id, seenQuestion }, { api }) => api.chat.send(text, id, seenQuestion).then(() => null),
  ),
};
