import type { Readable } from 'node:stream';
import { formatBytes, hasSystemCode, messageOf, PlugyardError, untilAborted } from '@plugyard/core';
import { createGuardedAgent, type GuardedAgent } from './agent.js';
import type { AddressPolicy } from './policy.js';
import { firstHop, followRedirects, type Hop, invalidHeader } from './redirects.js';

export interface GetOptions {
  policy: AddressPolicy;
  /** Credentials and custom headers go to the first origin only. */
  headers?: Record<string, string>;
  /** More than this is refused with `LIMIT_EXCEEDED`, before the first byte if the server states the size. */
  maxBytes: number;
  /** When given, every other origin must be https. A redirect from https to http is always refused. */
  plainHttpOrigins?: readonly string[];
  /** How long the server may stay silent. The default is 60 s. */
  idleTimeoutMs?: number;
  signal?: AbortSignal;
}

/** The body is as it was sent, never decoded. The caller must read it or destroy it. */
export interface RawResponse {
  url: URL;
  status: number;
  header(name: string): string | undefined;
  body: Readable;
}

const IDLE_TIMEOUT_MS = 60_000;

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

/** A GET for what the host itself downloads. Its connections are closed with the body. */
export async function get(first: Hop, options: GetOptions): Promise<RawResponse> {
  const agent = await createGuardedAgent(options.policy);
  let wasSecure = false;
  try {
    const { response } = await followRedirects(first, async (hop) => {
      const { protocol, origin } = hop.url;
      if (protocol === 'http:' && (wasSecure || options.plainHttpOrigins?.includes(origin) === false)) {
        throw new PlugyardError('NETWORK_REFUSED', `The link leads to ${origin}, which is not encrypted.`, {
          hint: 'Ask its publisher for an https link.',
        });
      }
      wasSecure = protocol === 'https:';
      const response = await send(hop, agent, options);
      const { status, body } = response;
      return { response, status, location: response.header('location'), discard: () => body.destroy() };
    });
    response.body.once('close', () => void agent.close());
    return response;
  } catch (error) {
    await agent.close();
    throw hasSystemCode(error, 'UND_ERR_INVALID_ARG', 'UND_ERR_NOT_SUPPORTED') ? invalidHeader() : error;
  }
}

async function send({ url, headers }: Hop, { dispatcher }: GuardedAgent, options: GetOptions): Promise<RawResponse> {
  const { signal, idleTimeoutMs = IDLE_TIMEOUT_MS } = options;
  const request = dispatcher.request({
    origin: url.origin,
    path: url.pathname + url.search,
    method: 'GET',
    headers,
    headersTimeout: idleTimeoutMs,
    bodyTimeout: idleTimeoutMs,
    // The network keeps filling this buffer while the disk writes the last chunk.
    highWaterMark: 2 ** 20,
    signal,
  });
  // undici does not act on the signal while it is still connecting.
  const response = await untilAborted(request, signal);
  // Destroying an unread body emits an error.
  const body = response.body.on('error', () => {});
  return { url, status: response.statusCode, header: (name) => [response.headers[name]].flat()[0], body };
}

/** Names the host alone: a path or a query may be all that it takes to fetch a private file. */
export function transferFailure(url: URL, cause: unknown): PlugyardError {
  if (cause instanceof PlugyardError) return cause;
  const isIdle = hasSystemCode(cause, 'UND_ERR_HEADERS_TIMEOUT', 'UND_ERR_BODY_TIMEOUT');
  const why = isIdle ? 'the server stopped sending' : messageOf(cause);
  return new PlugyardError('NETWORK_FAILED', `The connection to ${url.host} failed: ${why}.`, {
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
