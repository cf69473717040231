/** The part of Baileys that this plugin uses. baileys.ts fills it with the real library, and tests with a stand-in. */

type Maybe<Value> = Value | null | undefined;

export interface Library {
  isLinked(): Promise<boolean>;
  /** Opens a socket with the saved keys, or with new ones. */
  connect(): Promise<Socket>;
  /** Deletes the saved keys. */
  forget(): Promise<void>;
  /** What a message holds, without wrappers such as that of a disappearing message. */
  contentOf(message: WaMessage): Content | undefined;
  download(message: WaMessage): Promise<AsyncIterable<Uint8Array>>;
  mimeTypeOf(path: string): string;
}

export interface Socket {
  ev: {
    on(event: 'connection.update', listener: (update: ConnectionUpdate) => void): void;
    on(event: 'messages.upsert', listener: (batch: { messages: WaMessage[] }) => void): void;
  };
  user: { id: string } | undefined;
  signalRepository: { lidMapping: { getPNForLID(lid: string): Promise<string | null> } };
  sendMessage(jid: string, content: Outgoing): Promise<WaMessage | undefined>;
  sendPresenceUpdate(presence: 'composing' | 'paused', jid: string): Promise<void>;
  requestPairingCode(phone: string): Promise<string>;
  logout(): Promise<void>;
  end(error: undefined): unknown;
}

export interface ConnectionUpdate {
  connection?: 'connecting' | 'open' | 'close';
  qr?: string;
  lastDisconnect?: { error?: Error & { output?: { statusCode: number } } };
}

export interface WaMessage {
  key: {
    id?: Maybe<string>;
    fromMe?: Maybe<boolean>;
    remoteJid?: Maybe<string>;
    /** The sender, in a group. */
    participant?: Maybe<string>;
    /** The sender's other address: the phone number's for a LID, and the reverse. */
    remoteJidAlt?: string;
    participantAlt?: string;
  };
  pushName?: Maybe<string>;
  /** Seconds, as a number or a `Long`. */
  messageTimestamp?: unknown;
}

export interface Content {
  conversation?: Maybe<string>;
  extendedTextMessage?: Maybe<{ text?: Maybe<string> }>;
  imageMessage?: Maybe<Media>;
  videoMessage?: Maybe<Media>;
  audioMessage?: Maybe<Media>;
  documentMessage?: Maybe<Media>;
}

export interface Media {
  mimetype?: Maybe<string>;
  caption?: Maybe<string>;
  fileName?: Maybe<string>;
  /** Push to talk: a voice note. */
  ptt?: Maybe<boolean>;
}

export type Outgoing =
  | { text: string; linkPreview: null }
  | { image: { url: string }; mimetype: string; caption?: string }
  | { document: { url: string }; mimetype: string; fileName: string; caption?: string };
