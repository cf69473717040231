import { isJsonObject, type Json, type JsonObject, truncate } from '@plugyard/core';

const STATES = ['starting', 'needs-pairing', 'pairing', 'connected', 'disconnected', 'logged-out', 'error'] as const;
const STATUS_FIELD_LENGTHS = { detail: 500, account: 100, qr: 4000, pairCode: 32 };
const MAX_ID_LENGTH = 500;
const MAX_TEXT_LENGTH = 20_000;
const MAX_NAME_LENGTH = 100;
const MAX_PATH_LENGTH = 4096;
const MAX_ATTACHMENTS = 10;
const MAX_DEVICES = 200;

export type ChannelState = (typeof STATES)[number];

export interface ChannelStatus {
  state: ChannelState;
  detail?: string;
  account?: string;
  /** The text to draw as a QR code. Like `pairCode`, it links the account and belongs in no log. */
  qr?: string;
  pairCode?: string;
  /**
   * Plugyard's addition, from a channel that links devices in place of one account. It pairs with no phone number, and
   * may offer a code for one more device while it is `connected`.
   */
  devices?: ChannelDevice[];
}

export interface ChannelDevice {
  id: string;
  name: string;
  /** In epoch milliseconds. */
  linkedAt?: number;
}

export type ChannelActivity = Record<'listening' | 'working' | 'muted' | 'speaking', boolean>;

export interface ChannelMessage {
  id?: string;
  chatId: string;
  senderId: string;
  senderPhone?: string;
  senderName?: string;
  isGroup: boolean;
  fromMe: boolean;
  text: string;
  attachments: ChannelAttachment[];
  timestamp?: number;
}

export interface ChannelAttachment {
  kind: string;
  path: string;
  mime?: string;
  name?: string;
}

export function readStatus(params: JsonObject): ChannelStatus {
  const status: ChannelStatus = { state: STATES.find((state) => state === params.state) ?? 'error' };
  for (const [field, maxLength] of Object.entries(STATUS_FIELD_LENGTHS)) {
    const value = textWithin(params[field], maxLength);
    if (value) Object.assign(status, { [field]: value });
  }
  if (Array.isArray(params.devices)) status.devices = params.devices.slice(-MAX_DEVICES).flatMap(readDevice);
  return status;
}

function readDevice(item: Json): ChannelDevice[] {
  if (!isJsonObject(item)) return [];
  const [id, name] = [item.id, item.name].map((value) => textWithin(value, MAX_NAME_LENGTH));
  const { linkedAt } = item;
  const isTime = typeof linkedAt === 'number' && !Number.isNaN(new Date(linkedAt).getTime());
  return id ? [{ id, name: name ?? id, ...(isTime && { linkedAt }) }] : [];
}

export function offersCode({ qr, pairCode }: ChannelStatus): boolean {
  return qr !== undefined || pairCode !== undefined;
}

export function readActivity({ listening, working, muted, speaking }: JsonObject): ChannelActivity {
  return {
    listening: listening === true,
    working: working === true,
    muted: muted === true,
    speaking: speaking === true,
  };
}

/** `undefined` for a message without a chat or a sender. Plugins send `null` for what they leave out. */
export function readMessage(params: JsonObject): ChannelMessage | undefined {
  const { text, senderName, attachments, timestamp } = params;
  const chatId = textWithin(params.chatId, MAX_ID_LENGTH);
  const senderId = textWithin(params.senderId, MAX_ID_LENGTH);
  if (!chatId || !senderId) return undefined;
  return {
    id: textWithin(params.id, MAX_ID_LENGTH),
    chatId,
    senderId,
    senderPhone: textWithin(params.senderPhone, MAX_ID_LENGTH),
    senderName: typeof senderName === 'string' ? truncate(senderName, MAX_NAME_LENGTH) : undefined,
    isGroup: params.isGroup === true || chatId.endsWith('@g.us'),
    fromMe: params.fromMe === true,
    text: typeof text === 'string' ? truncate(text, MAX_TEXT_LENGTH) : '',
    attachments: Array.isArray(attachments) ? attachments.flatMap(readAttachment).slice(0, MAX_ATTACHMENTS) : [],
    timestamp: typeof timestamp === 'number' && timestamp > 0 ? timestamp : undefined,
  };
}

function readAttachment(item: Json): ChannelAttachment[] {
  if (!isJsonObject(item)) return [];
  const path = textWithin(item.path, MAX_PATH_LENGTH);
  const [kind = 'document', mime, name] = [item.kind, item.mime, item.name].map((value) => textWithin(value, 255));
  return path ? [{ kind, path, mime, name }] : [];
}

function textWithin(value: Json | undefined, maxLength: number): string | undefined {
  return typeof value === 'string' && value && value.length <= maxLength ? value : undefined;
}
