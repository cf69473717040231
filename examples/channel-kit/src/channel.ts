import { z } from 'zod';
import type { Connection } from './connection.js';

/** Each status replaces the one before it. */
export type Status = {
  state: 'starting' | 'needs-pairing' | 'pairing' | 'connected' | 'disconnected' | 'logged-out' | 'error';
  detail?: string;
  account?: string;
  /** The text that the host draws as a QR code. */
  qr?: string;
  pairCode?: string;
  /** Plugyard's addition, for a channel that links several devices. `pair` may then come while it is connected. */
  devices?: { id: string; name: string; linkedAt?: number }[];
};

export type Attachment = {
  kind: 'image' | 'document' | 'voice' | 'audio';
  /** Inside the plugin's data folder. */
  path: string;
  mime?: string;
  name?: string;
};

/** Report who sent it, truthfully. The host decides who may talk to the agent. */
export type Message = {
  /** The host runs a message once, however often this id is delivered. */
  id: string;
  chatId: string;
  senderId: string;
  senderPhone?: string;
  senderName?: string;
  isGroup?: boolean;
  fromMe?: boolean;
  text?: string;
  attachments?: Attachment[];
  /** When it was written, in epoch milliseconds. It answers no later question, and a host may drop one that is too old. */
  timestamp?: number;
};

const chatId = z.string();
const requests = {
  send: z.object({ chatId, text: z.string() }),
  sendFile: z.object({ chatId, path: z.string(), caption: z.string().nullish() }),
  typing: z.object({ chatId, on: z.boolean() }),
  pair: z.object({ method: z.enum(['qr', 'code']), phone: z.string().nullish() }),
  unlink: z.object({ device: z.string().optional() }),
};

type Answer = { id?: string } | void;

/** What the host asks of a channel. A thrown error fails only that request. `pair` reports its code in a status. */
export type ChannelHandlers = {
  [Name in keyof typeof requests]: (params: z.output<(typeof requests)[Name]>) => Answer | Promise<Answer>;
};

/** The `mercury/channel/*` messages. */
export class Channel {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  serve(handlers: ChannelHandlers): void {
    this.#connection.onRequest('mercury/channel/send', requests.send, (params) => handlers.send(params));
    this.#connection.onRequest('mercury/channel/sendFile', requests.sendFile, (params) => handlers.sendFile(params));
    this.#connection.onRequest('mercury/channel/typing', requests.typing, (params) => handlers.typing(params));
    this.#connection.onRequest('mercury/channel/pair', requests.pair, (params) => handlers.pair(params));
    this.#connection.onRequest('mercury/channel/unlink', requests.unlink, (params) => handlers.unlink(params));
  }

  status(status: Status): void {
    this.#connection.notify('mercury/channel/status', status);
  }

  activity(activity: { listening: boolean; working: boolean; muted: boolean }): void {
    this.#connection.notify('mercury/channel/activity', activity);
  }

  /** Whether the host has read it. A notification gets no answer, but a ping that follows it on the same pipe does. */
  async deliver(message: Message): Promise<boolean> {
    this.#connection.notify('mercury/channel/message', message);
    return this.#connection.mcp.server.ping().then(
      () => true,
      () => false,
    );
  }
}
