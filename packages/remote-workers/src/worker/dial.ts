import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { type ErrorInfo, PlugyardError } from '@plugyard/core';
import { WebSocket } from 'ws';
import { Link, SOCKET_OPTIONS } from '../wire/link.js';

const HANDSHAKE_MS = 10_000;

/** Rejects with a `PlugyardError` when the daemon refuses, and with another error when it cannot be reached. */
export type Dial = <In extends { type: string }, Out>(
  path: string,
  query: Record<string, string>,
) => Promise<Link<In, Out>>;

export function dialerFor(daemonUrl: string, token: string): Dial {
  const base = URL.parse(daemonUrl);
  if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password) {
    throw new PlugyardError('INPUT_INVALID', "The daemon's address is not an http or https URL without a login.", {
      hint: 'Write it as the daemon prints it when it starts, such as http://10.0.0.5:7676',
    });
  }
  const root = base.origin + base.pathname.replace(/\/+$/, '');
  const options = { ...SOCKET_OPTIONS, handshakeTimeout: HANDSHAKE_MS, headers: { authorization: `Bearer ${token}` } };
  return (path, query) =>
    new Promise((resolve, reject) => {
      const socket = new WebSocket(`${root}${path}?${new URLSearchParams(query).toString()}`, options);
      socket.on('error', reject);
      socket.once('upgrade', (response) => socket.once('open', () => resolve(new Link(socket, response.socket))));
      socket.once('unexpected-response', (_, response) => {
        void refusalIn(response)
          .then(reject)
          .finally(() => socket.terminate());
      });
    });
}

/** An answer that is not the daemon's own comes from a proxy in front of it. */
async function refusalIn(response: IncomingMessage): Promise<Error> {
  const body = (await json(response).catch(() => undefined)) as { error?: ErrorInfo } | undefined;
  return body?.error?.code ? PlugyardError.from(body.error) : new Error(`it answered with HTTP ${response.statusCode}`);
}
