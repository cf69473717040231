import type { Readable } from 'node:stream';
import { formatBytes, hasSystemCode, messageOf, PlugyardError, untilAborted } from '@plugyard/core';
import type { GuardedAgent } from './agent.js';
import type { AddressPolicy } from './policy.js';
import { firstHop, followRedirects, type Hop } from './redirects.js';

export interface GetOptions {
  policy: AddressPolicy;
  /** Credentials and custom headers go to the first origin only. */
  headers?: Record<string, string>;
  /** More than this is refused with `LIMIT_EXCEEDED`, before the first byte if the server states the size. */
  maxBytes: number;
  /** When given, every other origin must be https. A redirect from https to http is always refused. */
  plainHttpOrigins?: readonly string[];
  signal?: AbortSignal;
}

/** The body is as it was sent, never decoded. Whoever gets one must read it or destroy it. */
export interface RawResponse {
  url: URL;
  status: number;
  header(name: string): string | undefined;
  body: Readable;
}

/** The request that `get` sends. Throws `INPUT_INVALID`. */
export function requestFor(url: string | URL, options: GetOptions): Hop {
  const given = Object.entries(options.headers ?? {});
  return firstHop(url, 'GET', [
    ['user-agent', 'plugyard'],
    ['accept', '*/*'],
    ...given,
    ['accept-encoding', 'identity'],
  ]);
}

/** A GET without the cost of web streams, for what the host itself downloads. */
export async function get(first: Hop, agent: GuardedAgent, options: GetOptions): Promise<RawResponse> {
  const { plainHttpOrigins, signal } = options;
  let wasSecure = false;
  const { response } = await followRedirects(first, async ({ url, headers }) => {
    if (url.protocol === 'http:' && (wasSecure || plainHttpOrigins?.includes(url.origin) === false)) {
      throw new PlugyardError('NETWORK_REFUSED', `The link leads to ${url.origin}, which is not encrypted.`, {
        hint: 'Ask its publisher for an https link.',
      });
    }
    wasSecure = url.protocol === 'https:';
    const path = url.pathname + url.search;
    // undici heeds a signal only once it has a connection.
    const sent = agent.dispatcher.request({ origin: url.origin, path, method: 'GET', headers, signal });
    const { statusCode: status, headers: received, body } = await untilAborted(sent, signal);
    // Destroying a body that was not read raises an error that nobody waits for.
    body.on('error', () => {});
    const header = (name: string): string | undefined => [received[name]].flat()[0];
    return {
      response: { url, status, header, body },
      status,
      location: header('location'),
      discard: () => body.destroy(),
    };
  });
  return response;
}

/** Names the host alone: a path or a query may be all that it takes to fetch a private file. */
export function transferFailure(url: URL, cause: unknown): PlugyardError {
  if (cause instanceof PlugyardError) return cause;
  if (hasSystemCode(cause, 'UND_ERR_INVALID_ARG', 'UND_ERR_NOT_SUPPORTED')) {
    return new PlugyardError('INPUT_INVALID', `The request to ${url.host} cannot be sent: ${messageOf(cause)}.`);
  }
  return new PlugyardError('NETWORK_FAILED', `The connection to ${url.host} failed: ${messageOf(cause)}.`, {
    hint: 'Check the connection to the network and try again.',
    cause,
  });
}

export function tooLarge(url: URL, maxBytes: number): PlugyardError {
  return new PlugyardError(
    'LIMIT_EXCEEDED',
    `The file from ${url.host} is over the limit of ${formatBytes(maxBytes)}.`,
  );
}
