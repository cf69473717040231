import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream/promises';
import { type ErrorInfo, LineSplitter, parseJson, PlugyardError, stringifyJson } from '@plugyard/core';
import type { OperationName, ParamsOf, ResultOf } from '../api/operations.js';
import type { DaemonAddress } from './find-daemon.js';
import { brokenOff, readJson, send, succeeded } from './http.js';

/** Above any result: four images, or a script's output. */
const MAX_LINE_BYTES = 256e6;

export interface Watch<Event> {
  signal?: AbortSignal | undefined;
  onEvent?: ((event: Event) => void) | undefined;
}

/** The daemon's HTTP API, typed by its table of operations. */
export class Transport {
  readonly #address: DaemonAddress;

  constructor(address: DaemonAddress) {
    this.#address = address;
  }

  /** Members of `params` that JSON cannot hold, such as callbacks, are not sent, and nor is `signal`. */
  async call<Name extends OperationName, Event = never>(
    name: Name,
    params: ParamsOf<Name>,
    { signal, onEvent }: Watch<Event> = {},
  ): Promise<ResultOf<Name>> {
    const headers = {
      'content-type': 'application/json',
      accept: onEvent ? 'application/x-ndjson' : 'application/json',
    };
    const body = stringifyJson({ ...params, signal: undefined });
    return this.exchange(`/api/${name.replace('.', '/')}`, { method: 'POST', headers, signal, body }, (response) =>
      onEvent ? readEvents<ResultOf<Name>, Event>(response, onEvent) : readJson<ResultOf<Name>>(response),
    );
  }

  async exchange<T>(
    path: string,
    {
      body,
      headers,
      ...options
    }: {
      method?: string;
      headers?: Record<string, string>;
      signal?: AbortSignal | undefined;
      body?: string | AsyncIterable<Uint8Array>;
    },
    read: (response: IncomingMessage) => Promise<T>,
  ): Promise<T> {
    const { url, token } = this.#address;
    try {
      return await read(
        await succeeded(
          await send(url + path, { ...options, headers: { ...headers, authorization: `Bearer ${token}` } }, body),
        ),
      );
    } catch (error) {
      throw brokenOff(error, options.signal);
    }
  }
}

async function readEvents<Result, Event>(response: IncomingMessage, onEvent: (event: Event) => void): Promise<Result> {
  let last: { result: Result } | { error: ErrorInfo } | undefined;
  const lines = new LineSplitter({
    maxBytes: MAX_LINE_BYTES,
    onOverflow: () => response.destroy(new Error('its answer was too long')),
    onLine(line) {
      const message = parseJson<{ event: Event } | NonNullable<typeof last>>(line);
      if ('event' in message) onEvent(message.event);
      else last = message;
    },
  });
  await finished(response.on('data', (chunk: Buffer) => lines.push(chunk)));
  if (!last) throw new Error('its answer was cut short');
  if ('error' in last) throw PlugyardError.from(last.error);
  return last.result;
}
