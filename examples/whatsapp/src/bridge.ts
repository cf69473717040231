import { basename } from 'node:path';
import type { Channel, ChannelHandlers } from '../../channel-kit/src/index.js';
import { Inbox } from './inbox.js';
import type { Library, Outgoing } from './library.js';
import { Link } from './link.js';

/** Joins the host's channel messages to WhatsApp. */
export function createBridge(
  library: Library,
  channel: Pick<Channel, 'status' | 'deliver'>,
  mediaFolder: string,
): { handlers: ChannelHandlers; start(): Promise<void> } {
  const inbox = new Inbox(library, channel, mediaFolder);
  const link = new Link(library, channel, (socket) =>
    // Whatever the batch's type: messages that waited while the link was down come as "append", not "notify".
    socket.ev.on('messages.upsert', ({ messages }) => messages.forEach((message) => inbox.receive(message, socket))),
  );

  async function send(chatId: string, content: Outgoing): Promise<{ id?: string }> {
    return { id: (await link.socket.sendMessage(chatId, content))?.key.id ?? undefined };
  }

  return {
    start: () => link.start(),
    handlers: {
      // A preview would have the plugin fetch any address that the agent mentions.
      send: ({ chatId, text }) => send(chatId, { text, linkPreview: null }),
      sendFile({ chatId, path, caption }) {
        const common = { mimetype: library.mimeTypeOf(path), caption: caption ?? undefined };
        const file = { url: path };
        const isPhoto = /^image\/(jpeg|png)$/.test(common.mimetype);
        return send(
          chatId,
          isPhoto ? { ...common, image: file } : { ...common, document: file, fileName: basename(path) },
        );
      },
      typing: async ({ chatId, on }) => link.socket.sendPresenceUpdate(on ? 'composing' : 'paused', chatId),
      pair: ({ method, phone }) => link.pair(method === 'code' ? (phone ?? '') : undefined),
      unlink: () => link.unlink(),
    },
  };
}
