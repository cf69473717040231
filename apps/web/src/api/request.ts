import { PlugyardError } from '@plugyard/core';
import { ApiClient, type CallOptions } from '@plugyard/host-daemon/api-client';
import { clearTabStores, createSavedStore } from '../store.js';

/** Never a cookie, which the browser would also send to the pages that plugins serve on other ports. */
export const token = createSavedStore('plugyard:token');

token.subscribe(() => token.get() === null && clearTabStores());

export const locale = navigator.language;

/** The daemon's API over `fetch`. It signs the owner out when the daemon refuses the token. */
export const client = new ApiClient<string>({
  async send(path, { headers, ...options }) {
    const sent = token.get();
    const { status, body } = await fetch(path, {
      ...options,
      headers: { ...headers, authorization: `Bearer ${sent}` },
    });
    // A used sign-in link is refused too, which does not mean that the token is bad.
    if (status === 401 && path !== '/api/signin' && token.get() === sent) token.set(null);
    return { status, body: chunksOf(body) };
  },
  unavailable: () =>
    new PlugyardError('DAEMON_UNAVAILABLE', 'The daemon does not answer.', { hint: 'Start it with: plugyard serve' }),
});

/** Work that is started under this key goes on when the page is closed. `randomUUID` would need a secure context. */
export function newJobKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** Only XMLHttpRequest tells how much of a body has been sent. */
export function upload<Result>(path: string, file: File, { signal, onEvent }: CallOptions<number>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open('POST', `${path}${path.includes('?') ? '&' : '?'}name=${encodeURIComponent(file.name)}`);
    sending.setRequestHeader('authorization', `Bearer ${token.get()}`);
    sending.setRequestHeader('content-type', 'application/octet-stream');
    sending.upload.onprogress = ({ loaded, total }) => onEvent?.(loaded / total);
    sending.onload = () =>
      sending.status === 200
        ? resolve(JSON.parse(sending.responseText) as Result)
        : reject(client.errorIn(sending.responseText));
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

/** Not every browser can iterate a `ReadableStream`. */
async function* chunksOf(body: ReadableStream<Uint8Array> | null): AsyncIterable<Uint8Array> {
  const reader = body?.getReader();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) yield chunk.value;
}
