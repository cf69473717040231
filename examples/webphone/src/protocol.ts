/** What the page and the server say to each other. On the socket, text frames are these events and binary ones are PCM. */

export const MAX_TEXT_LENGTH = 20_000;
export const MAX_FILES = 10;
/** The host reads no larger attachment. */
export const MAX_FILE_BYTES = 25 * 2 ** 20;
export const MAX_UPLOAD_BYTES = 4 * MAX_FILE_BYTES;
export const HEARTBEAT_MS = 15_000;
/** That of the kit's voice engine, which the page does not import. */
export const SAMPLE_RATE = 24_000;
/** The socket's close code for a page that is not linked. */
export const NOT_LINKED = 4401;

export interface ChatFile {
  /** Its name in the data folder, and in `/files/ID`. */
  id: string;
  kind: 'image' | 'document' | 'voice' | 'audio';
  name: string;
  mime: string;
  size: number;
}

export interface ChatMessage {
  id: string;
  from: 'owner' | 'agent';
  text: string;
  files: ChatFile[];
  /** In epoch milliseconds. */
  at: number;
  /** Of a message of the owner's: the time up to which its page had shown the conversation. */
  writtenAt?: number;
  /** Whether the host has read a message of the owner's. */
  isDelivered?: boolean;
}

export type ServerEvent =
  | { type: 'history'; messages: ChatMessage[] }
  /** A new message, or a change to one. */
  | { type: 'message'; message: ChatMessage }
  | { type: 'heartbeat' }
  | { type: 'typing'; on: boolean }
  | { type: 'ring'; reason: string }
  | { type: 'call'; speaking: boolean; working: boolean; muted: boolean; caption: string }
  /** The PCM of one speech is complete. The page answers `played ID` once it has been heard. */
  | { type: 'speech-end'; id: number }
  /** Drop the speech that has not been played. */
  | { type: 'speech-cut' }
  | { type: 'call-ended'; problem?: string };

export type PageEvent = 'dial' | 'answer' | 'hang-up' | 'mute' | 'unmute' | `played ${number}`;
