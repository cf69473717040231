import { rm } from 'node:fs/promises';
import {
  Browsers,
  downloadMediaMessage,
  fetchLatestWaWebVersion,
  type GroupMetadata,
  makeWASocket,
  normalizeMessageContent,
  useMultiFileAuthState,
  type WAMessage,
  type WAMessageContent,
  type WASocket,
  type WAVersion,
} from 'baileys';
import mime from 'mime';
import { pino } from 'pino';
import type { Library } from './library.js';

const VERSION_TIMEOUT_MS = 10_000;
const MAX_RESENDABLE = 1000;
/** What WhatsApp answers for a file that has expired from its servers. */
const EXPIRED = [404, 410];

export function openBaileys(keysFolder: string): Library {
  // libsignal prints sessions, private keys included, through these. Stdout is also the protocol's.
  console.log = console.info = console.warn = () => {};
  /** A phone that could not decrypt a message asks for it again, maybe hours later. */
  const sent = new Map<string, WAMessageContent>();
  let version: WAVersion | undefined;
  let current: WASocket | undefined;

  function keepForResend({ key, message }: WAMessage): void {
    if (!key.fromMe || !key.id || !message) return;
    sent.set(key.id, message);
    for (const oldest of [...sent.keys()].slice(0, -MAX_RESENDABLE)) sent.delete(oldest);
  }

  return {
    // `me` is set as soon as a code is asked for, and `account` only when a phone has accepted.
    isLinked: async () => Boolean((await useMultiFileAuthState(keysFolder)).state.creds.account),
    async connect() {
      // WhatsApp refuses the version that is built into Baileys within months of its release.
      const found = await fetchLatestWaWebVersion({ signal: AbortSignal.timeout(VERSION_TIMEOUT_MS) });
      version = found.isLatest ? found.version : (version ?? found.version);
      const { state, saveCreds } = await useMultiFileAuthState(keysFolder);
      const groups = new Map<string, GroupMetadata>();
      const socket: WASocket = makeWASocket({
        auth: state,
        version,
        browser: Browsers.ubuntu('Chrome'),
        // Its own log goes to stdout, and holds messages.
        logger: pino({ level: 'silent' }),
        syncFullHistory: false,
        // While a linked device is online, the phone gets no notifications.
        markOnlineOnConnect: false,
        getMessage: async ({ id }) => sent.get(id ?? ''),
        // Without it each message to a group asks for the members, which WhatsApp limits.
        async cachedGroupMetadata(jid) {
          if (!groups.has(jid)) groups.set(jid, await socket.groupMetadata(jid));
          return groups.get(jid);
        },
      });
      socket.ev.on('creds.update', () => {
        saveCreds().catch((error) => console.error(`The keys could not be saved: ${error.code}`));
      });
      socket.ev.on('messages.upsert', ({ messages }) => messages.forEach(keepForResend));
      socket.ev.on('group-participants.update', () => groups.clear());
      socket.ev.on('groups.update', () => groups.clear());
      current = socket;
      return socket;
    },
    forget: () => rm(keysFolder, { recursive: true, force: true, maxRetries: 3 }),
    contentOf: (message: WAMessage) => normalizeMessageContent(message.message),
    // Baileys' own `reuploadRequest` waits for a `status` that its download errors do not have.
    download: (message: WAMessage) =>
      downloadMediaMessage(message, 'stream', {}).catch(async (error) => {
        if (!current || !EXPIRED.includes(error?.output?.statusCode)) throw error;
        return downloadMediaMessage(await current.updateMediaMessage(message), 'stream', {});
      }),
    mimeTypeOf: (path) => mime.getType(path) ?? 'application/octet-stream',
  };
}
