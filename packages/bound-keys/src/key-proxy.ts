import type { Socket } from 'node:net';
import { type Duplex, duplexPair } from 'node:stream';
import { createSecureContext, type SecureContext, TLSSocket } from 'node:tls';
import { messageOf } from '@plugyard/core';
import { type AddressPolicy, type Interceptor, LOOPBACK_NAMES, secureSocket } from '@plugyard/sandboxed-fetch';
import { type Doubt, Doubts } from './doubts.js';
import { forwardRequests, type Route } from './forward.js';
import type { BoundKey } from './placeholder.js';
import { Scrubber } from './scrubber.js';
import { type Site, Sites } from './site.js';

export interface KeyProxyOptions {
  /** From `issueCertificates`. Without it, only this process's own requests get keys, and a jail's do not. */
  context?: SecureContext;
  /** The authorities that a real server's certificate is checked against, as PEM. Default: Node's. */
  trusted?: string;
}

const TLS_HANDSHAKE_RECORD = 0x16;

/** Stands between one plugin and the hosts that its keys are bound to. It leaves every other connection alone. */
export class KeyProxy {
  readonly #options: KeyProxyOptions;
  readonly #sites: Sites;
  readonly #scrubber: Scrubber;
  readonly #doubts: Doubts;
  #trust: SecureContext | undefined;

  constructor(keys: readonly BoundKey[], options: KeyProxyOptions = {}) {
    this.#options = options;
    this.#sites = new Sites(keys);
    this.#scrubber = new Scrubber(keys);
    this.#doubts = new Doubts(keys);
  }

  /** The same policy, under which requests to a bound host get its keys. It allows nothing more than before. */
  applyTo(policy: AddressPolicy): AddressPolicy {
    return {
      ...policy,
      interceptorFor: (host, port) => {
        const site = this.#sites.find(host, port);
        return site && this.#interceptor(site, (signal) => policy.connect(host, port, signal));
      },
    };
  }

  /** Call it before some work. If that fails, the returned function says whether a binding may be why. */
  watch(): (failure: string) => Doubt | undefined {
    return this.#doubts.watch();
  }

  #interceptor(site: Site, connect: (signal: AbortSignal) => Promise<Socket>): Interceptor {
    const { context } = this.#options;
    const mayCarryKeys = (isTls: boolean): boolean => isTls || LOOPBACK_NAMES.includes(site.host);
    const openRoute = async (socket: Socket, isTls: boolean, signal: AbortSignal | undefined): Promise<Route> => {
      const prepare = async (opened: Socket, stop: AbortSignal | undefined): Promise<Socket> =>
        isTls ? this.#secure(opened.setNoDelay(), site, stop) : opened.setNoDelay();
      const outside = await prepare(socket, signal);
      const reconnect: Route['reconnect'] = async (stop) => prepare(await connect(stop), stop);
      return { site, scrubber: this.#scrubber, doubts: this.#doubts, outside, reconnect };
    };

    return {
      take: async (inside, outside, signal) => {
        if (!context) return false;
        const isTls = (await peekByte(inside)) === TLS_HANDSHAKE_RECORD;
        if (inside.destroyed || !mayCarryKeys(isTls)) return false;
        const route = await openRoute(outside, isTls, signal).catch(() => undefined);
        if (!route || inside.destroyed) {
          route?.outside.destroy();
          inside.destroy();
        } else if (isTls) {
          const options = { isServer: true, secureContext: context, ALPNProtocols: ['http/1.1', 'http/1.0'] };
          const opened = new TLSSocket(inside.setNoDelay(), options).on('error', () => inside.destroy());
          forwardRequests(opened, { ...route, onRequest: this.#doubts.handshakeBegan(site) });
        } else forwardRequests(inside.setNoDelay(), route);
        return true;
      },
      front: async (outside, isTls, signal) => {
        if (!mayCarryKeys(isTls)) return undefined;
        const route = await openRoute(outside, isTls, signal);
        const [near, far] = connectedPair();
        forwardRequests(far, route);
        return near;
      },
    };
  }

  async #secure(socket: Socket, site: Site, signal: AbortSignal | undefined): Promise<Socket> {
    this.#trust ??= createSecureContext({ ca: this.#options.trusted });
    try {
      return await secureSocket(socket, site.host, { secureContext: this.#trust, signal });
    } catch (error) {
      if (!signal?.aborted) this.#doubts.serverFailed(site, messageOf(error));
      throw error;
    }
  }
}

/** Leaves the socket paused, with all its bytes still to be read. */
function peekByte(socket: Socket): Promise<number | undefined> {
  return new Promise((resolve) => {
    if (socket.destroyed || socket.readableEnded) return resolve(undefined);
    socket.once('data', (bytes: Buffer) => {
      socket.pause().unshift(bytes);
      resolve(bytes[0]);
    });
    for (const event of ['end', 'close']) socket.once(event, () => resolve(undefined));
  });
}

/** Like the two ends of a socket, each closes when the other does. */
function connectedPair(): [Duplex, Duplex] {
  const [near, far] = duplexPair();
  near.on('error', () => {}).once('close', () => far.destroy());
  far.on('error', () => {}).once('close', () => near.destroy());
  return [near, far];
}
