import { hash as digest, randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { PlugyardError, type RecordStore } from '@plugyard/core';
import type { Client } from './client.js';

/** A token that the owner issued. Only its hash is stored. */
export interface IssuedToken extends Client {
  createdAt: string;
  expiresAt?: string;
  /** The browser that signed in with it, in its own words. */
  device?: string;
}

export type TokenScope = Partial<Pick<Client, 'readOnly' | 'plugins' | 'asksItself' | 'showsForms' | 'isWorker'>>;

/** A revocation in this process takes effect at once, and one in another process within this time. */
const REREAD_AFTER_MS = 1000;

export class Tokens {
  readonly #records: RecordStore;
  /** A cache by hash. Every request is checked, and reading the store each time would add a tenth to a call's time. */
  readonly #recent = new Map<string, { token: IssuedToken; readAt: number }>();
  /** By token id. */
  readonly #revocations = new Map<string, AbortController>();

  constructor(records: RecordStore) {
    this.#records = records;
  }

  list(): IssuedToken[] {
    const all = this.#records.list<IssuedToken>('').map(([, token]) => token);
    return all.filter(isLive).sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  }

  find(hash: string): IssuedToken | undefined {
    const now = performance.now();
    let recent = this.#recent.get(hash);
    if (!recent || now - recent.readAt > REREAD_AFTER_MS) {
      const token = this.#records.get<IssuedToken>(hash);
      if (!token) return undefined;
      recent = { token, readAt: now };
      this.#recent.set(hash, recent);
    }
    return isLive(recent.token) ? recent.token : undefined;
  }

  /** Fires when the token is revoked. All work that the token started must then end. */
  whenRevoked(id: string): AbortSignal {
    let revocation = this.#revocations.get(id);
    if (!revocation) {
      revocation = new AbortController();
      setMaxListeners(0, revocation.signal);
      this.#revocations.set(id, revocation);
    }
    return revocation.signal;
  }

  /** Only this result holds the token itself. */
  issue(
    name: string,
    scope: TokenScope & Partial<Pick<IssuedToken, 'isOwner' | 'expiresAt' | 'device'>>,
  ): IssuedToken & { token: string } {
    if (!/^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,39}$/u.test(name)) {
      throw new PlugyardError('INPUT_INVALID', 'That is not a valid name for a token.', {
        hint: 'Use up to 40 letters, digits, spaces, dots and hyphens.',
      });
    }
    const { isOwner = false, readOnly = false, asksItself = false, ...rest } = scope;
    const { showsForms, isWorker, plugins } = rest;
    if (isWorker && (readOnly || asksItself || showsForms || plugins)) {
      throw new PlugyardError(
        'INPUT_INVALID',
        "A worker's token cannot be narrowed, since a worker runs every queued call.",
        {
          hint: 'Give --worker alone.',
        },
      );
    }
    if (asksItself && showsForms) {
      throw new PlugyardError('INPUT_INVALID', 'A client that asks by itself is never sent an approval form.', {
        hint: 'Give --asks-itself or --shows-forms, and not both.',
      });
    }
    const token = newSecret();
    const id = randomBytes(4).toString('hex');
    const issued = { id, name, isOwner, readOnly, asksItself, ...rest, createdAt: new Date().toISOString() };
    const expired = this.#records.list<IssuedToken>('').filter(([, other]) => !isLive(other));
    this.#records.write({ ...Object.fromEntries(expired.map(([key]) => [key, undefined])), [hashOf(token)]: issued });
    return { ...issued, token };
  }

  /** Revokes the token with that id, or every token with that name. */
  revoke(idOrName: string): IssuedToken[] {
    const matches = this.#records
      .list<IssuedToken>('')
      .filter(([, { id, name }]) => id === idOrName || name === idOrName);
    if (matches.length === 0)
      throw new PlugyardError('NOT_FOUND', 'No token has that name or id.', {
        hint: 'To list them, run: plugyard tokens list',
      });
    this.#records.write(Object.fromEntries(matches.map(([key]) => [key, undefined])));
    this.#recent.clear();
    for (const [, { id }] of matches) {
      this.#revocations.get(id)?.abort(new PlugyardError('UNAUTHORIZED', 'The token was revoked.'));
      this.#revocations.delete(id);
    }
    return matches.map(([, token]) => token);
  }
}

export function newSecret(): string {
  return `pyd_${randomBytes(24).toString('base64url')}`;
}

/** Secrets are looked up by hash, so the timing of a comparison reveals nothing about them. */
export function hashOf(secret: string): string {
  return digest('sha256', secret);
}

function isLive({ expiresAt }: IssuedToken): boolean {
  return expiresAt === undefined || Date.parse(expiresAt) > Date.now();
}
