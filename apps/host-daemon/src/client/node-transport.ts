import { request } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { messageOf, PlugyardError } from '@plugyard/core';
import { ApiClient } from './api-client.js';

/** Uses `node:http`, since `fetch` takes longer to load than a command takes to run, and times out on a silent call. */
export function nodeClient(url: string, token?: string): ApiClient<AsyncIterable<Uint8Array>> {
  const authorization = token && { authorization: `Bearer ${token}` };
  return new ApiClient({
    send: (path, { body, headers, ...options }) =>
      new Promise((resolve, reject) => {
        const outgoing = request(url + path, { ...options, headers: { ...headers, ...authorization } }, (response) =>
          resolve({ status: response.statusCode ?? 0, body: response }),
        ).on('error', reject);
        if (typeof body === 'object') pipeline(body, outgoing).catch(reject);
        else outgoing.end(body);
      }),
    unavailable: (cause) =>
      new PlugyardError(
        'DAEMON_UNAVAILABLE',
        `The daemon went away (${messageOf(cause)}), so the outcome is unknown.`,
        {
          hint: 'Check whether it took effect before you try again.',
          cause,
        },
      ),
  });
}
