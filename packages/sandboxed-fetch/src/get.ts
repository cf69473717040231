import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { formatBytes, messageOf, PlugyardError } from '@plugyard/core';
import { openSocket } from './open-socket.js';
import type { AddressPolicy } from './policy.js';
import { firstHop, followRedirects, type Hop, invalidHeader } from './redirects.js';
import { release } from './release.js';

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

/** The body is as it was sent, never decoded. Whoever gets one must read it or destroy it. */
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

/** A GET for what the host itself downloads. It uses `node:http`, which needs half the memory of undici for a large file. */
export async function get(first: Hop, options: GetOptions): Promise<RawResponse> {
  let wasSecure = false;
  const { response } = await followRedirects(first, async (hop) => {
    const { url } = hop;
    if (url.protocol === 'http:' && (wasSecure || options.plainHttpOrigins?.includes(url.origin) === false)) {
      throw new PlugyardError('NETWORK_REFUSED', `The link leads to ${url.origin}, which is not encrypted.`, {
        hint: 'Ask its publisher for an https link.',
      });
    }
    wasSecure = url.protocol === 'https:';
    const body = await send(hop, options);
    const status = body.statusCode ?? 0;
    const header = (name: string): string | undefined => body.headersDistinct[name]?.[0];
    return {
      response: { url, status, header, body },
      status,
      location: header('location'),
      discard: () => body.destroy(),
    };
  });
  return response;
}

async function send({ url, headers }: Hop, options: GetOptions): Promise<IncomingMessage> {
  const { policy, signal, idleTimeoutMs = IDLE_TIMEOUT_MS } = options;
  const http = await import('node:http');
  try {
    for (const [name, value] of headers) {
      http.validateHeaderName(name);
      http.validateHeaderValue(name, value);
    }
  } catch {
    throw invalidHeader();
  }
  const socket = await openSocket(policy, url, signal);
  return new Promise((resolve, reject) => {
    let response: IncomingMessage | undefined;
    const request = http.get({
      createConnection: () => socket,
      path: url.pathname + url.search,
      headers: { host: url.host, ...Object.fromEntries(headers) },
      signal,
    });
    // This listener comes after the HTTP parser's, which copies what it keeps.
    request.on('socket', () => socket.on('data', release));
    request.on('response', (arrived) => {
      response = arrived;
      resolve(arrived);
    });
    request.on('error', reject).on('close', () => reject(new Error('it closed without an answer')));
    request.setTimeout(idleTimeoutMs, () => {
      (response ?? request).destroy(new Error(`nothing arrived for ${idleTimeoutMs / 1000} s`));
    });
  });
}

/**
 * Gives `take` each chunk, pausing while a promise that it returns is pending, and settles after the last of those.
 * `take` must not keep a chunk. `for await` would join waiting chunks into a copy, which slows a large download by a third.
 */
export async function forEachChunk(body: Readable, take: (chunk: Buffer) => Promise<void> | undefined): Promise<void> {
  let taking: Promise<void> | undefined;
  body.on('data', (chunk: Buffer) => {
    if (body.destroyed) return;
    try {
      taking = take(chunk);
    } catch (error) {
      taking = Promise.reject(error);
    }
    if (!taking) return release(chunk);
    body.pause();
    taking.then(
      () => {
        release(chunk);
        body.resume();
      },
      () => body.destroy(),
    );
  });
  await finished(body).finally(() => taking);
}

/** Names the host alone: a path or a query may be all that it takes to fetch a private file. */
export function transferFailure(url: URL, cause: unknown): PlugyardError {
  if (cause instanceof PlugyardError) return cause;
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
