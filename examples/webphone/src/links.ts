import { createHash, randomBytes, randomInt } from 'node:crypto';
import type { Channel } from 'channel-kit';
import { loadList, saveList } from './json-file.js';

const FILE = 'links.json';
/** Without the letters and digits that look alike. */
const CODE_ALPHABET = '23456789ABCDEFGHJKMNPQRSTVWXYZ';
const CODE_LIFETIME_MS = 5 * 60_000;
const MAX_WRONG_CODES = 5;

interface Pairing {
  codeHash: string;
  triesLeft: number;
  /** Withdraws the code, and reports the state that follows. */
  close(): void;
}

/** Which browsers are the owner's. Each holds a token, of which only the hash is kept here. */
export class Links {
  readonly #channel: Channel;
  #tokenHashes = loadList<string>(FILE);
  #pairing: Pairing | undefined;

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  has(token: string): boolean {
    return this.#tokenHashes.includes(hash(token));
  }

  /** Offers a code that links one more browser, in place of any earlier code. */
  pair(method: 'qr' | 'code', pageUrl: string): void {
    const code = Array.from({ length: 8 }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join('');
    const pairing: Pairing = {
      codeHash: hash(code),
      triesLeft: MAX_WRONG_CODES,
      close: () => {
        if (this.#pairing !== pairing) return;
        this.#pairing = undefined;
        this.report(pageUrl);
      },
    };
    this.#pairing = pairing;
    setTimeout(() => pairing.close(), CODE_LIFETIME_MS);
    this.#channel.status({
      state: 'pairing',
      detail: `Open ${pageUrl} and type the code there.`,
      pairCode: `${code.slice(0, 4)}-${code.slice(4)}`,
      // A fragment is not sent to the server, so the code stays out of a proxy's log.
      qr: method === 'qr' ? `${pageUrl}/#${code}` : undefined,
    });
  }

  /** Swaps the code on offer for a token. */
  redeem(typed: string): string | undefined {
    const pairing = this.#pairing;
    if (!pairing) return undefined;
    if (hash(typed.toUpperCase().replace(/[\s-]/g, '')) !== pairing.codeHash) {
      if (--pairing.triesLeft === 0) pairing.close();
      return undefined;
    }
    const token = randomBytes(32).toString('hex');
    this.#save([...this.#tokenHashes, hash(token)]);
    pairing.close();
    return token;
  }

  unlink(pageUrl: string): void {
    this.#pairing = undefined;
    this.#save([]);
    this.#channel.status({ state: 'logged-out', detail: `No browser is linked to ${pageUrl}.` });
  }

  /** Linked is connected: what is sent while no page is open waits in the history. */
  report(pageUrl: string): void {
    if (this.#pairing) return;
    const state = this.#tokenHashes.length > 0 ? 'connected' : 'needs-pairing';
    this.#channel.status({ state, detail: `The page is at ${pageUrl}` });
  }

  #save(tokenHashes: string[]): void {
    saveList(FILE, tokenHashes);
    this.#tokenHashes = tokenHashes;
  }
}

function hash(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
