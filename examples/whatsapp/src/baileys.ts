import { rm } from 'node:fs/promises';
import {
  Browsers,
  downloadMediaMessage,
  makeWASocket,
  normalizeMessageContent,
  useMultiFileAuthState,
  type WAMessage,
} from 'baileys';
import mime from 'mime';
import { pino } from 'pino';
import type { Library } from './library.js';

export function openBaileys(keysFolder: string): Library {
  // libsignal prints sessions, private keys included, through these. Stdout is also the protocol's.
  console.log = console.info = console.warn = () => {};

  return {
    // `me` is set as soon as a code is asked for, and `account` only when a phone has accepted.
    isLinked: async () => Boolean((await useMultiFileAuthState(keysFolder)).state.creds.account),
    async connect() {
      const { state, saveCreds } = await useMultiFileAuthState(keysFolder);
      const socket = makeWASocket({
        auth: state,
        browser: Browsers.ubuntu('Chrome'),
        // Its own log goes to stdout, and holds messages.
        logger: pino({ level: 'silent' }),
        syncFullHistory: false,
      });
      socket.ev.on('creds.update', () => {
        saveCreds().catch((error) => console.error(`The keys could not be saved: ${error.code}`));
      });
      return socket;
    },
    forget: () => rm(keysFolder, { recursive: true, force: true, maxRetries: 3 }),
    contentOf: (message: WAMessage) => normalizeMessageContent(message.message),
    download: (message: WAMessage) => downloadMediaMessage(message, 'stream', {}),
    mimeTypeOf: (path) => mime.getType(path) ?? 'application/octet-stream',
  };
}
