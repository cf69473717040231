import { type ErrorInfo, parseJson, PlugyardError, stringifyJson } from '@plugyard/core';
import type { OperationName, ParamsOf, ResultOf } from '@plugyard/host-daemon/client';
import { createSavedStore } from '../store.js';

/** Never a cookie, which the browser would also send to the pages that plugins serve on other ports. */
export const token = createSavedStore('plugyard:token');

export const locale = navigator.language;

export interface Watch<Event> {
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
}

/** Runs one operation of the daemon's API. Aborting `signal` cancels it there too. */
export async function operate<Name extends OperationName, Event = never>(
  name: Name,
  params: ParamsOf<Name>,
  { signal, onEvent }: Watch<Event> = {},
): Promise<ResultOf<Name>> {
  const response = await request(`/api/${name.replace('.', '/')}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/x-ndjson' },
    body: stringifyJson(params),
    signal,
  });
  let last: { result: ResultOf<Name> } | { error: ErrorInfo } | undefined;
  for await (const line of linesOf(response, signal)) {
    const message = parseJson<{ event: Event } | NonNullable<typeof last>>(line);
    if ('event' in message) onEvent?.(message.event);
    else last = message;
  }
  if (!last) throw unreachable();
  if ('error' in last) throw PlugyardError.from(last.error);
  return last.result;
}

/** Rejects with the daemon's own error for any status but success, and signs out if the token is refused. */
export async function request(
  path: string,
  { headers, ...options }: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
): Promise<Response> {
  const sent = token.get();
  const response = await fetch(path, { ...options, headers: { ...headers, authorization: `Bearer ${sent}` } }).catch(
    () => brokenOff(options.signal),
  );
  if (response.ok) return response;
  // A link that was used before is refused too, which says nothing against the token.
  if (response.status === 401 && path !== '/api/signin' && token.get() === sent) token.set(null);
  throw failureOf(await response.text());
}

/** Only XMLHttpRequest tells how much of a body has been sent. */
export function upload<Result>(path: string, file: File, { signal, onEvent }: Watch<number>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open('POST', `${path}${path.includes('?') ? '&' : '?'}name=${encodeURIComponent(file.name)}`);
    sending.setRequestHeader('authorization', `Bearer ${token.get()}`);
    sending.setRequestHeader('content-type', 'application/octet-stream');
    sending.upload.onprogress = ({ loaded, total }) => onEvent?.(loaded / total);
    sending.onload = () =>
      sending.status === 200
        ? resolve(JSON.parse(sending.responseText) as Result)
        : reject(failureOf(sending.responseText));
    sending.onerror = () =>
      reject(
        new PlugyardError('NETWORK_FAILED', `${file.name} could not be sent.`, {
          hint: 'Check that it is a file and not a folder, and that the daemon is running.',
        }),
      );
    sending.onabort = () => reject(signal?.reason);
    signal?.addEventListener('abort', () => sending.abort());
    sending.send(file);
  });
}

export async function* linesOf(response: Response, signal?: AbortSignal): AsyncIterable<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const chunk = await reader?.read().catch(() => brokenOff(signal));
    if (chunk?.value === undefined) return;
    const lines = chunk.value.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
}

function brokenOff(signal: AbortSignal | null | undefined): never {
  signal?.throwIfAborted();
  throw unreachable();
}

/** What is not the daemon's JSON came from a proxy in front of it. */
function failureOf(body: string): PlugyardError {
  try {
    return PlugyardError.from((JSON.parse(body) as { error: ErrorInfo }).error);
  } catch {
    return unreachable();
  }
}

function unreachable(): PlugyardError {
  return new PlugyardError('DAEMON_UNAVAILABLE', 'The daemon does not answer.', {
    hint: 'Start it with: plugyard serve',
  });
}
