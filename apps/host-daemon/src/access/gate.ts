import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { PlugyardError } from '@plugyard/core';
import type { Client } from './client.js';
import { ExpiringKeys } from './expiring-keys.js';
import { hashOf, type Tokens } from './tokens.js';

const OWNER: Client = { id: 'owner', name: 'owner', isOwner: true, readOnly: false, asksItself: false };
const DAY_MS = 24 * 60 * 60_000;
const SIGN_IN_CODE_MS = DAY_MS;
const PAGE_TOKEN_MS = 30 * DAY_MS;

/** Authenticates requests, and rejects those that another site's page may have sent. */
export class Gate {
  readonly #tokens: Tokens;
  readonly #ownerHashes: Set<string>;
  readonly #hostNames: Set<string>;
  readonly #signInCodes = new ExpiringKeys(SIGN_IN_CODE_MS);

  constructor({ tokens, ownerTokens, hostNames }: { tokens: Tokens; ownerTokens: string[]; hostNames: string[] }) {
    this.#tokens = tokens;
    this.#ownerHashes = new Set(ownerTokens.map(hashOf));
    this.#hostNames = new Set(['localhost', ...hostNames.map((name) => name.toLowerCase())]);
  }

  /**
   * Guards against DNS rebinding and cross-origin requests. An IP address cannot be rebound, so any is accepted as
   * the Host. A plugin's page on another port counts as another origin.
   */
  checkOrigin({ headers: { host = '', origin } }: IncomingMessage): void {
    const name = host.replace(/:\d+$/, '').toLowerCase();
    if (!isIP(name.replace(/^\[|\]$/g, '')) && !this.#hostNames.has(name)) {
      throw new PlugyardError('NOT_ALLOWED', 'The Host header is not an allowed name of this daemon.', {
        hint: 'To reach it by a name, start it with --allow-host NAME.',
      });
    }
    if (origin !== undefined && URL.parse(origin)?.host !== host.toLowerCase()) {
      throw new PlugyardError('NOT_ALLOWED', 'Requests from pages of other origins are refused.');
    }
  }

  identify(request: IncomingMessage): Client {
    const client = this.#bearerOf(request);
    if (!client.isWorker) return client;
    throw new PlugyardError('NOT_ALLOWED', 'This token is for "plugyard worker", and can do nothing else.');
  }

  /** The owner's token is refused here, so that nobody copies it to a worker's machine. */
  identifyWorker(request: IncomingMessage): Client {
    const client = this.#bearerOf(request);
    if (client.isWorker) return client;
    throw new PlugyardError('NOT_ALLOWED', "This is not a worker's token.", {
      hint: 'The owner makes one with: plugyard tokens create NAME --worker',
    });
  }

  /** Fires when the client's token is revoked. */
  whenRevoked({ id }: Client): AbortSignal {
    return this.#tokens.whenRevoked(id);
  }

  #bearerOf({ headers }: IncomingMessage): Client {
    const secret = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
    const hash = secret && hashOf(secret);
    const client = hash && (this.#ownerHashes.has(hash) ? OWNER : this.#tokens.find(hash));
    if (client) return client;
    throw new PlugyardError(
      'UNAUTHORIZED',
      secret ? 'That token is wrong, has expired or was revoked.' : 'A token is needed.',
      {
        hint: 'Send "Authorization: Bearer TOKEN". The owner makes one with: plugyard tokens create NAME',
      },
    );
  }

  /**
   * The code for a sign-in link. It works once, so a used link in a log or a browser's history is harmless.
   * `revoked` invalidates it, so that a browser whose token was revoked cannot sign in again with an earlier link.
   */
  newSignInCode(revoked?: AbortSignal): string {
    return this.#signInCodes.issue({ revoked });
  }

  /** `replaces` is the token that the browser had until now, which is revoked. */
  signIn({ code, device, replaces }: { code: string; device?: string; replaces?: string }): { token: string } {
    if (!this.#signInCodes.find(code, { once: true })) {
      throw new PlugyardError('UNAUTHORIZED', 'This link has been used, or has expired.', {
        hint: 'Get a new one with: plugyard tokens link',
      });
    }
    const { token } = this.#tokens.issue('page', {
      isOwner: true,
      device,
      expiresAt: new Date(Date.now() + PAGE_TOKEN_MS).toISOString(),
    });
    const old = replaces && this.#tokens.find(hashOf(replaces));
    if (old) this.#tokens.revoke(old.id);
    return { token };
  }
}
