import { createHash, randomBytes, randomInt } from 'node:crypto';
import type { Channel } from 'channel-kit';
import { loadList, saveList } from './json-file.js';

const FILE = 'links.json';
/** Without the letters and digits that look alike. */
const CODE_ALPHABET = '23456789ABCDEFGHJKMNPQRSTVWXYZ';
const CODE_LIFETIME_MS = 5 * 60_000;
const MAX_WRONG_CODES = 5;
const BROWSERS = {
  Edg: 'Edge',
  Firefox: 'Firefox',
  FxiOS: 'Firefox',
  Chrome: 'Chrome',
  CriOS: 'Chrome',
  Safari: 'Safari',
};
const SYSTEMS = ['iPhone', 'iPad', 'Android', 'Windows', 'Mac', 'Linux'];

interface Browser {
  tokenHash: string;
  name: string;
  linkedAt?: number;
}

interface Pairing {
  code: string;
  hasQr: boolean;
  triesLeft: number;
  /** Withdraws the code, and reports the state that follows. */
  close(): void;
}

/** Which browsers are the owner's. Each holds a token, of which only the hash is kept here. */
export class Links {
  readonly #channel: Channel;
  // Version 1.0 stored only the hashes.
  #browsers = loadList<Browser | string>(FILE).map(
    (stored): Browser => (typeof stored === 'string' ? { tokenHash: stored, name: 'A browser' } : stored),
  );
  #pairing: Pairing | undefined;

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  has(token: string): boolean {
    return this.#browsers.some(({ tokenHash }) => tokenHash === hash(token));
  }

  /** Offers a code that links one more browser, in place of any earlier code. */
  pair(method: 'qr' | 'code', pageUrl: string): void {
    const pairing: Pairing = {
      code: Array.from({ length: 8 }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join(''),
      hasQr: method === 'qr',
      triesLeft: MAX_WRONG_CODES,
      close: () => {
        if (this.#pairing !== pairing) return;
        this.#pairing = undefined;
        this.report(pageUrl);
      },
    };
    this.#pairing = pairing;
    setTimeout(() => pairing.close(), CODE_LIFETIME_MS);
    this.report(pageUrl);
  }

  /** Swaps the code on offer for a token. */
  redeem(typed: string, userAgent = ''): string | undefined {
    const pairing = this.#pairing;
    if (!pairing) return undefined;
    if (hash(typed.toUpperCase().replace(/[\s-]/g, '')) !== hash(pairing.code)) {
      if (--pairing.triesLeft === 0) pairing.close();
      return undefined;
    }
    const token = randomBytes(32).toString('hex');
    this.#save([...this.#browsers, { tokenHash: hash(token), name: nameOf(userAgent), linkedAt: Date.now() }]);
    pairing.close();
    return token;
  }

  /** Unlinks the browser with that id, or all. */
  unlink(pageUrl: string, id: string | undefined): void {
    this.#pairing = undefined;
    this.#save(this.#browsers.filter((browser) => id !== undefined && idOf(browser) !== id));
    if (id !== undefined) return this.report(pageUrl);
    this.#channel.status({ state: 'logged-out', detail: `No browser is linked to ${pageUrl}.`, devices: [] });
  }

  /** Linked is connected, while a code is on offer too: what is sent while no page is open waits in the history. */
  report(pageUrl: string): void {
    const devices = this.#browsers.map((browser) => ({
      id: idOf(browser),
      name: browser.name,
      linkedAt: browser.linkedAt,
    }));
    const state = devices.length > 0 ? 'connected' : this.#pairing ? 'pairing' : 'needs-pairing';
    if (!this.#pairing) return this.#channel.status({ state, devices, detail: `The page is at ${pageUrl}` });
    const { code, hasQr } = this.#pairing;
    this.#channel.status({
      state,
      devices,
      detail: `Open ${pageUrl} and type the code there.`,
      pairCode: `${code.slice(0, 4)}-${code.slice(4)}`,
      // A fragment is not sent to the server, so the code stays out of a proxy's log.
      qr: hasQr ? `${pageUrl}/#${code}` : undefined,
    });
  }

  #save(browsers: Browser[]): void {
    saveList(FILE, browsers);
    this.#browsers = browsers;
  }
}

function idOf({ tokenHash }: Browser): string {
  return tokenHash.slice(0, 8);
}

/** Such as "Safari on iPhone". */
function nameOf(userAgent: string): string {
  const browser = Object.entries(BROWSERS).find(([mark]) => userAgent.includes(mark))?.[1] ?? 'A browser';
  const system = SYSTEMS.find((name) => userAgent.includes(name));
  return system ? `${browser} on ${system}` : browser;
}

function hash(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
