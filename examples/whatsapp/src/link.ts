import type { Channel } from '../../channel-kit/src/index.js';
import type { ConnectionUpdate, Library, Socket } from './library.js';

const LOGGED_OUT = 401;
const FORBIDDEN = 403;
const CLIENT_TOO_OLD = 405;
/** Another program has connected with the same keys. Connecting again would end its connection in turn. */
const REPLACED = 440;
/** WhatsApp ends the first connection this way once a phone has accepted it. */
const RESTART_REQUIRED = 515;

const MAX_RETRY_DELAY_MS = 60_000;
/** Only a connection that lasts this long clears the count of failures. */
const STABLE_MS = 5 * 60_000;
const MAX_DROPS = 6;
/** Each try looks up the current version again, and that lookup can fail. */
const MAX_VERSION_REFUSALS = 3;

interface Attempt {
  socket: Socket;
  /** Present while linking. `phone` asks for a code in place of QR codes. */
  pairing?: { phone?: string; hasAskedForCode?: boolean };
  openedAt?: number;
}

/** The connection to WhatsApp: linking, and reconnecting. A failure never ends the process, so the host adds no restarts to its retries. */
export class Link {
  readonly #library: Library;
  readonly #channel: Pick<Channel, 'status'>;
  readonly #onSocket: (socket: Socket) => void;
  #attempt: Attempt | undefined;
  #retry: NodeJS.Timeout | undefined;
  #failures = 0;
  /** The failures that came after WhatsApp had let us in. An outage has none, and is retried for as long as it lasts. */
  #drops = 0;
  #versionRefusals = 0;
  #lastStep: Promise<unknown> = Promise.resolve();

  constructor(library: Library, channel: Pick<Channel, 'status'>, onSocket: (socket: Socket) => void) {
    this.#library = library;
    this.#channel = channel;
    this.#onSocket = onSocket;
  }

  /** Throws while the link is down, so that the host keeps what it wanted to send. */
  get socket(): Socket {
    if (this.#attempt?.openedAt === undefined) throw new Error('WhatsApp is not connected.');
    return this.#attempt.socket;
  }

  /** Connects only if an account is linked. */
  start(): Promise<void> {
    return this.#inTurn(async () => {
      const isLinked = await this.#library.isLinked();
      this.#channel.status({ state: isLinked ? 'starting' : 'needs-pairing' });
      if (isLinked) await this.#connect();
    });
  }

  /** For an account that is linked but not connected, this tries again. */
  pair(phone?: string): Promise<void> {
    return this.#inTurn(async () => {
      if (phone !== undefined && !/^\d{7,15}$/.test(phone))
        throw new Error('A pairing code needs the number to link, with its country code.');
      if (this.#attempt?.openedAt !== undefined) throw new Error('An account is linked already. Unlink it first.');
      this.#stop();
      if (await this.#library.isLinked()) return this.#connect();
      // An unfinished attempt leaves keys that WhatsApp would refuse.
      await this.#library.forget();
      await this.#connect({ phone });
    });
  }

  unlink(): Promise<void> {
    return this.#inTurn(async () => {
      const wasTold = await this.#attempt?.socket.logout().then(
        () => true,
        () => false,
      );
      await this.#logOut(wasTold ? 'Unlinked.' : 'Unlinked here. Remove it under Linked devices on the phone too.');
    });
  }

  async #connect(pairing?: Attempt['pairing']): Promise<void> {
    const attempt: Attempt = { socket: await this.#library.connect(), pairing };
    this.#attempt = attempt;
    this.#onSocket(attempt.socket);
    attempt.socket.ev.on('connection.update', (update) =>
      this.#inBackground(async () => (this.#attempt === attempt ? this.#update(attempt, update) : undefined)),
    );
  }

  async #update(attempt: Attempt, { connection, qr, lastDisconnect }: ConnectionUpdate): Promise<void> {
    if (qr) await this.#offer(attempt, qr);
    if (connection === 'close') await this.#closed(attempt, lastDisconnect?.error?.output?.statusCode);
    if (connection !== 'open') return;
    attempt.openedAt = Date.now();
    attempt.pairing = undefined;
    this.#channel.status({ state: 'connected', account: attempt.socket.user?.id.replace(/^(\d+).*/, '+$1') });
  }

  /** The first QR code is also the sign that the socket is ready to ask for a pairing code. */
  async #offer({ socket, pairing }: Attempt, qr: string): Promise<void> {
    const detail = 'On the phone, open WhatsApp, then Linked devices, then Link a device.';
    if (!pairing?.phone) return this.#channel.status({ state: 'pairing', qr, detail });
    if (pairing.hasAskedForCode) return;
    pairing.hasAskedForCode = true;
    this.#channel.status({ state: 'pairing', pairCode: await socket.requestPairingCode(pairing.phone), detail });
  }

  async #closed({ pairing, openedAt }: Attempt, code: number | undefined): Promise<void> {
    this.#attempt = undefined;
    if (code === LOGGED_OUT) return this.#logOut('WhatsApp logged this device out. Pair again to link it.');
    if (code === FORBIDDEN) return this.#giveUp('WhatsApp refuses this account. Open the app on its phone to see why.');
    if (code === REPLACED) return this.#giveUp('Another copy of this link has connected. Stop it, then pair again.');
    this.#versionRefusals = code === CLIENT_TOO_OLD ? this.#versionRefusals + 1 : 0;
    if (this.#versionRefusals >= (pairing ? 1 : MAX_VERSION_REFUSALS))
      return this.#giveUp(
        'WhatsApp refuses this client as too old (405). Build the plugin again with a newer Baileys.',
      );
    if (pairing && code !== RESTART_REQUIRED)
      return this.#channel.status({
        state: 'needs-pairing',
        detail: `Linking ended unfinished (${code}). Pair again.`,
      });

    if (openedAt !== undefined && Date.now() - openedAt >= STABLE_MS) this.#failures = this.#drops = 0;
    if (openedAt !== undefined && ++this.#drops >= MAX_DROPS)
      return this.#giveUp(`WhatsApp keeps ending the connection (${code}). Pair again to retry.`);
    const delayMs = Math.min(1000 * 2 ** this.#failures++, MAX_RETRY_DELAY_MS);
    this.#channel.status({
      state: pairing ? 'starting' : 'disconnected',
      detail: `Connecting again in ${delayMs / 1000} s.`,
    });
    const retry = setTimeout(
      () => this.#inBackground(async () => (this.#retry === retry ? this.#connect() : undefined)),
      delayMs,
    );
    this.#retry = retry;
  }

  async #logOut(detail: string): Promise<void> {
    this.#stop();
    await this.#library.forget();
    this.#channel.status({ state: 'logged-out', detail });
  }

  #giveUp(detail: string): void {
    this.#stop();
    this.#channel.status({ state: 'error', detail });
  }

  #stop(): void {
    this.#attempt?.socket.end(undefined);
    this.#attempt = this.#retry = undefined;
    this.#failures = this.#drops = this.#versionRefusals = 0;
  }

  /** Runs one step at a time, so that there are never two sockets on the same keys. */
  #inTurn(step: () => Promise<void>): Promise<void> {
    const result = this.#lastStep.then(step);
    this.#lastStep = result.catch(() => {});
    return result;
  }

  #inBackground(step: () => Promise<void>): void {
    this.#inTurn(step).catch((error: Error) => this.#giveUp(error.message));
  }
}
