import { type IncomingMessage, type RequestOptions, request } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { type ErrorInfo, messageOf, parseJson, PlugyardError } from '@plugyard/core';

/** `node:http` and not `fetch`, which takes longer to load than a command to run, and gives up on a quiet call. */
export function send(
  url: string,
  options: RequestOptions,
  body?: string | AsyncIterable<Uint8Array>,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const outgoing = request(url, options, resolve).on('error', reject);
    if (typeof body === 'object') pipeline(body, outgoing).catch(reject);
    else outgoing.end(body);
  });
}

export async function readJson<T>(response: IncomingMessage): Promise<T> {
  return parseJson<T>(await text(await succeeded(response)));
}

/** Throws the daemon's own error, unless the status is a success. */
export async function succeeded(response: IncomingMessage): Promise<IncomingMessage> {
  if ((response.statusCode ?? 0) < 300) return response;
  throw PlugyardError.from(((await json(response)) as { error: ErrorInfo }).error);
}

/** What to throw when an exchange broke off. */
export function brokenOff(error: unknown, signal: AbortSignal | undefined): PlugyardError {
  if (error instanceof PlugyardError) return error;
  if (signal?.aborted) return new PlugyardError('CANCELLED', 'It was cancelled.');
  return new PlugyardError(
    'DAEMON_UNAVAILABLE',
    `The daemon went away (${messageOf(error)}), so the outcome is unknown.`,
    {
      hint: 'Check whether it took effect before you try again.',
      cause: error,
    },
  );
}
