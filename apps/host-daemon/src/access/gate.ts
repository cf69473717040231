import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { PlugyardError } from '@plugyard/core';
import type { Client } from './client.js';
import { hashOf, newSecret, type Tokens } from './tokens.js';

const OWNER: Client = { id: 'owner', name: 'owner', isOwner: true, readOnly: false, asksItself: false };
const DAY_MS = 24 * 60 * 60_000;
const SIGN_IN_CODE_MS = DAY_MS;
const PAGE_TOKEN_MS = 30 * DAY_MS;

/** Decides who is asking, and whether the request may have come from another site's page. */
export class Gate {
  readonly #tokens: Tokens;
  readonly #ownerHashes: Set<string>;
  readonly #hostNames: Set<string>;
  /** By hash. */
  readonly #signInCodes = new Map<string, { expiresAt: number; revoked?: AbortSignal }>();

  constructor({ tokens, ownerTokens, hostNames }: { tokens: Tokens; ownerTokens: string[]; hostNames: string[] }) {
    this.#tokens = tokens;
    this.#ownerHashes = new Set(ownerTokens.map(hashOf));
    this.#hostNames = new Set(['localhost', ...hostNames.map((name) => name.toLowerCase())]);
  }

  /**
   * A page elsewhere can make a browser send requests here: under its own name after rebinding it, or with its own
   * origin. An address cannot be rebound, so any is accepted as the host. A plugin's page on another port is foreign.
   */
  checkOrigin({ headers: { host = '', origin } }: IncomingMessage): void {
    const name = host.replace(/:\d+$/, '').toLowerCase();
    if (!isIP(name.replace(/^\[|\]$/g, '')) && !this.#hostNames.has(name)) {
      throw new PlugyardError('NOT_ALLOWED', 'The Host header names no address of this daemon.', {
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

  /** Not even the owner's token will do, so that it never has to lie on another machine. */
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
   * For a link that signs the owner in. It works once, so one that lingers in a log or a history is worth nothing.
   * `revoked` ends it early, so that a browser cannot undo its own sign-out with a link that it made before.
   */
  newSignInCode(revoked?: AbortSignal): string {
    const code = newSecret();
    this.#signInCodes.set(hashOf(code), { expiresAt: Date.now() + SIGN_IN_CODE_MS, revoked });
    return code;
  }

  signIn(code: string): { token: string } {
    const { expiresAt = 0, revoked } = this.#signInCodes.get(hashOf(code)) ?? {};
    this.#signInCodes.delete(hashOf(code));
    if (expiresAt < Date.now() || revoked?.aborted) {
      throw new PlugyardError('UNAUTHORIZED', 'This link has been used, or has expired.', {
        hint: 'Get a new one with: plugyard tokens link',
      });
    }
    const { token } = this.#tokens.issue('page', {
      isOwner: true,
      expiresAt: new Date(Date.now() + PAGE_TOKEN_MS).toISOString(),
    });
    return { token };
  }
}
