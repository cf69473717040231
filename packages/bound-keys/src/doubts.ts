import { formatHost } from '@plugyard/sandboxed-fetch';
import type { BoundKey } from './placeholder.js';
import type { Site } from './site.js';

/** A sign that the plugin cannot work while a key is bound. */
export interface Doubt {
  /** The key's name. */
  name: string;
  message: string;
}

const REJECTIONS = new Set([400, 401, 403]);
const MAX_KEPT = 16;
/** How a client words it when it checks a key, or sends it where it is not replaced. */
const SOUNDS_LIKE_A_KEY =
  /\b40[13]\b|unauthori[sz]ed|authenticat|signature|(invalid|incorrect|malformed).{0,30}(key|token)/i;

/** The latest doubts of one run. They matter only if a call then fails. */
export class Doubts {
  readonly #keys: readonly BoundKey[];
  readonly #kept = new Map<number, Doubt>();
  #next = 0;
  #keysSent = 0;

  constructor(keys: readonly BoundKey[]) {
    this.#keys = keys;
  }

  /** The function that it returns takes the text of a failure, and gives the likeliest doubt since now. */
  watch(): (failure: string) => Doubt | undefined {
    const [first, keysSent] = [this.#next, this.#keysSent];
    return (failure) => {
      const seen = [...this.#kept].findLast(([number]) => number >= first)?.[1];
      const [key] = this.#keys;
      if (seen || !key || this.#keysSent > keysSent || !SOUNDS_LIKE_A_KEY.test(failure)) return seen;
      const message = `It has only a placeholder for ${key.name}, which works in the headers and the query of requests to ${key.hosts.join(' and ')}, and it sent no such request.`;
      return { name: key.name, message };
    };
  }

  /**
   * A client that pins certificates may hang up during the handshake or after it, and may fail before the hang-up is
   * seen here. So each handshake is in doubt until the returned function is called, at its first request.
   */
  handshakeBegan(site: Site): () => void {
    return this.#add(
      site.keys,
      (name) =>
        `It sent no request to ${formatHost(site)}, to which ${name} is bound. It may pin that host's certificate, or need HTTP/2.`,
    );
  }

  serverFailed(site: Site, reason: string): void {
    this.#add(site.keys, (name) => `${name} is bound, so Plugyard makes this connection itself. ${reason}.`);
  }

  answered(site: Site, status: number, sent: ReadonlySet<BoundKey>): void {
    this.#keysSent += sent.size;
    if (!REJECTIONS.has(status)) return;
    this.#add(
      site.keys.filter((key) => !sent.has(key)),
      (name) =>
        `${formatHost(site)} answered ${status} to a request that did not get ${name}. The plugin may sign with that key, or send it in a path or a body, and it has only a placeholder.`,
    );
  }

  #add([key]: readonly BoundKey[], describe: (name: string) => string): () => void {
    const number = this.#next++;
    if (key) this.#kept.set(number, { name: key.name, message: describe(key.name) });
    const [oldest = number] = this.#kept.keys();
    if (this.#kept.size > MAX_KEPT) this.#kept.delete(oldest);
    return () => this.#kept.delete(number);
  }
}
