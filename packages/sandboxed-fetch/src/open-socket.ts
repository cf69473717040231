import { once } from 'node:events';
import type { Socket } from 'node:net';
import type { SecureContext } from 'node:tls';
import { messageOf, PlugyardError, withDeadline } from '@plugyard/core';
import { isAddress } from './addresses.js';
import type { AddressPolicy } from './policy.js';

const HANDSHAKE_TIMEOUT_MS = 15_000;
const KEEP_ALIVE_PROBE_MS = 60_000;

/** A connection that is ready for HTTP. For https, the certificate has been checked against the name in the URL. */
export async function openSocket(
  policy: AddressPolicy,
  { protocol, hostname, port }: Pick<URL, 'protocol' | 'hostname' | 'port'>,
  signal: AbortSignal | undefined,
): Promise<Socket> {
  const host = hostname.replace(/^\[|[.\]]$/g, '');
  const isTls = protocol === 'https:';
  const portNumber = Number(port) || (isTls ? 443 : 80);
  const socket = await policy.connect(host, portNumber, signal);
  socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_PROBE_MS);
  const front = await policy.interceptorFor?.(host, portNumber)?.front(socket, isTls, signal);
  // undici needs no more of a socket than a stream has.
  if (front) return front as Socket;
  return isTls ? secureSocket(socket, host, { signal }) : socket;
}

/** Starts TLS, and checks the certificate against `host`. Rejects with `NETWORK_FAILED`, and has then closed the socket. */
export async function secureSocket(
  socket: Socket,
  host: string,
  { signal, secureContext }: { signal: AbortSignal | undefined; secureContext?: SecureContext },
): Promise<Socket> {
  const tls = await import('node:tls');
  const servername = isAddress(host) ? undefined : host;
  const secured = tls
    .connect({ socket, host, servername, secureContext, ALPNProtocols: ['http/1.1'] })
    .on('error', () => {});
  try {
    await withDeadline(once(secured, 'secureConnect', { signal }), HANDSHAKE_TIMEOUT_MS, () => {
      throw new Error(`no handshake in ${HANDSHAKE_TIMEOUT_MS / 1000} s`);
    });
    return secured;
  } catch (cause) {
    secured.destroy();
    signal?.throwIfAborted();
    throw new PlugyardError('NETWORK_FAILED', `No secure connection to ${host}: ${messageOf(cause).trim()}`, {
      hint: 'If the server has a private certificate authority, name its file in NODE_EXTRA_CA_CERTS.',
      cause,
    });
  }
}
