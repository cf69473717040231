import { once } from 'node:events';
import type { Socket } from 'node:net';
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
  const tls = protocol === 'https:' ? await import('node:tls') : undefined;
  const socket = await policy.connect(host, Number(port) || (tls ? 443 : 80), signal);
  socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_PROBE_MS);
  if (!tls) return socket;

  const servername = isAddress(host) ? undefined : host;
  const secured = tls.connect({ socket, host, servername, ALPNProtocols: ['http/1.1'] }).on('error', () => {});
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
