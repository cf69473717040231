import type { Attachment, Channel, Message } from '../../channel-kit/src/index.js';
import type { Content, Library, Media, Socket, WaMessage } from './library.js';
import { saveMedia } from './media.js';

/** People and groups. Status updates and newsletters arrive as messages too. */
const CHAT = /@(s\.whatsapp\.net|lid|g\.us)$/;

/** Turns WhatsApp's messages into the host's. */
export class Inbox {
  readonly #library: Library;
  readonly #channel: Pick<Channel, 'deliver'>;
  readonly #mediaFolder: string;
  /** By chat, so that text does not overtake the photo before it, and no chat waits for another's download. */
  readonly #queues = new Map<string, Promise<void>>();

  constructor(library: Library, channel: Pick<Channel, 'deliver'>, mediaFolder: string) {
    this.#library = library;
    this.#channel = channel;
    this.#mediaFolder = mediaFolder;
  }

  receive(message: WaMessage, socket: Socket): void {
    const { id, remoteJid: chatId, fromMe } = message.key;
    if (!id || !chatId || !CHAT.test(chatId) || fromMe) return;
    const queue = (this.#queues.get(chatId) ?? Promise.resolve())
      .then(async () => {
        const body = await this.#bodyOf(message);
        if (!body.text && !body.attachments) return;
        const timestamp = Number(message.messageTimestamp) * 1000 || undefined;
        void this.#channel.deliver({ id, chatId, ...(await senderOf(message, chatId, socket)), ...body, timestamp });
      })
      .catch((error: Error) => console.error(`Message ${id} could not be read: ${error.message}`))
      .finally(() => this.#queues.get(chatId) === queue && this.#queues.delete(chatId));
    this.#queues.set(chatId, queue);
  }

  async #bodyOf(message: WaMessage): Promise<Pick<Message, 'text' | 'attachments'>> {
    const content = this.#library.contentOf(message) ?? {};
    const media = content.imageMessage ?? content.audioMessage ?? content.documentMessage ?? content.videoMessage;
    const text = content.conversation ?? content.extendedTextMessage?.text ?? media?.caption ?? '';
    if (!media) return { text };
    const mime = media.mimetype?.split(';')[0];
    try {
      const path = await saveMedia(() => this.#library.download(message), this.#mediaFolder, mime);
      return { text, attachments: [{ kind: kindOf(content, media), path, mime, name: media.fileName ?? undefined }] };
    } catch {
      // The error stays out, since it may hold the file's signed address.
      return { text: `${text}\n[An attachment was too large or could not be downloaded.]`.trim() };
    }
  }
}

/** A LID is an alias whose digits are no phone number. With no number known for it, none is reported. */
async function senderOf(
  { key, pushName }: WaMessage,
  chatId: string,
  socket: Socket,
): Promise<Pick<Message, 'senderId' | 'senderPhone' | 'senderName' | 'isGroup'>> {
  const isGroup = chatId.endsWith('@g.us');
  const [senderId, alternative] = isGroup ? [key.participant ?? '', key.participantAlt] : [chatId, key.remoteJidAlt];
  const senderPhone =
    phoneOf(senderId) ??
    phoneOf(alternative) ??
    phoneOf(await socket.signalRepository.lidMapping.getPNForLID(senderId));
  return { senderId, senderPhone, senderName: pushName ?? undefined, isGroup };
}

function phoneOf(jid: string | null | undefined): string | undefined {
  return /^(\d+)(:\d+)?@s\.whatsapp\.net$/.exec(jid ?? '')?.[1];
}

function kindOf(content: Content, media: Media): Attachment['kind'] {
  if (content.imageMessage) return 'image';
  if (content.audioMessage) return media.ptt ? 'voice' : 'audio';
  return 'document';
}
