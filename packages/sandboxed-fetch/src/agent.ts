import type { Socket } from 'node:net';
import { messageOf, PlugyardError } from '@plugyard/core';
import type { buildConnector, Dispatcher } from 'undici';
import type { AddressPolicy } from './policy.js';

export interface GuardedAgent {
  dispatcher: Dispatcher;
  /** Ends every connection at once, those still being made too. */
  close(): Promise<void>;
}

const KEEP_ALIVE_PROBE_MS = 60_000;

/** A pool whose only way to the network is `policy.connect`. An `idleTimeoutMs` of 0 waits for ever. */
export async function createGuardedAgent(policy: AddressPolicy, idleTimeoutMs: number): Promise<GuardedAgent> {
  const { Agent, buildConnector } = await import('undici');
  const startTls = buildConnector({});
  const closed = new AbortController();
  const sockets = new Set<Socket>();

  async function open({ hostname, protocol, port }: buildConnector.Options): Promise<Socket> {
    const isSecure = protocol === 'https:';
    const socket = await policy.connect(hostname, Number(port) || (isSecure ? 443 : 80), closed.signal);
    sockets.add(socket.once('close', () => sockets.delete(socket)));
    socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_PROBE_MS);
    if (!isSecure) return socket;
    return new Promise((resolve, reject) => {
      // The certificate is checked against the name in the URL, whatever Host header was asked for.
      startTls({ hostname, host: formatAuthority(hostname), protocol, port, httpSocket: socket }, (cause, secured) => {
        if (secured) return resolve(secured);
        socket.destroy();
        reject(tlsFailure(hostname, cause));
      });
    });
  }

  const dispatcher = new Agent({
    headersTimeout: idleTimeoutMs,
    bodyTimeout: idleTimeoutMs,
    connect(target, callback) {
      open(target).then(
        (socket) => callback(null, socket),
        (error: Error) => callback(error, null),
      );
    },
  });
  return {
    dispatcher,
    async close() {
      closed.abort();
      const destroyed = dispatcher.destroy();
      // The agent forgets a pool once one of its connections has failed, while others may still be in use.
      for (const socket of sockets) socket.destroy();
      await destroyed;
    },
  };
}

function formatAuthority(hostname: string): string {
  return hostname.includes(':') ? `[${hostname}]` : hostname;
}

function tlsFailure(hostname: string, cause: unknown): PlugyardError {
  return new PlugyardError('NETWORK_FAILED', `No secure connection to ${hostname}: ${messageOf(cause).trim()}`, {
    hint: 'If the server has a private certificate authority, name its file in NODE_EXTRA_CA_CERTS.',
    cause,
  });
}
