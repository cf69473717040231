import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { PlugyardError, toErrorInfo, truncate } from '@plugyard/core';

export const REDIRECT_PATH = '/oauth/callback';

const LOOPBACK = new Map([
  ['localhost', '127.0.0.1'],
  ['127.0.0.1', '127.0.0.1'],
  ['[::1]', '::1'],
]);
const MAX_QUOTE_LENGTH = 300;

export function isOnLoopback(uri: string): boolean {
  const url = URL.parse(uri);
  return url?.protocol === 'http:' && LOOPBACK.has(url.hostname);
}

/** A server chose this address, and it is handed to a browser, where the owner types a password. */
export function safeToOpen({ protocol, href }: URL): string {
  if (protocol === 'https:' || isOnLoopback(href)) return href;
  throw new PlugyardError('SIGN_IN_FAILED', 'The address of the sign-in page does not use https.');
}

/** The query of a redirect's address as a person pastes it. Text with no query is taken for a bare code. */
export function queryIn(pasted: string): URLSearchParams {
  const text = pasted.trim().replace(/^["'<]|["'>]$/g, '');
  const query = /(?:^|\?)([^?#]*\b(?:code|error|state)=[^#]*)/.exec(text)?.[1];
  if (query) return new URLSearchParams(query);
  return new URLSearchParams(/^\S+$/.test(text) && !text.includes('://') ? { code: text } : {});
}

export function codeIn(query: URLSearchParams): string {
  const code = query.get('code');
  if (code) return code;
  const reason = [query.get('error') ?? 'no code came back', query.get('error_description')].filter(Boolean).join(': ');
  throw new PlugyardError('SIGN_IN_FAILED', `The sign-in was refused (${truncate(reason, MAX_QUOTE_LENGTH)}).`);
}

/** Tells the browser how it went. It is plain text, since an error may quote the authorization server. */
export async function answerRedirect(response: ServerResponse, finishing: Promise<{ id: string }>): Promise<void> {
  const [status, text] = await finishing.then(
    ({ id }) => [200, `Signed in to ${id}. You can close this tab.`] as const,
    (error: unknown) => {
      const { message, hint = '' } = toErrorInfo(error);
      return [400, `Not signed in. ${message} ${hint}`] as const;
    },
  );
  response.writeHead(status, {
    'content-type': 'text/plain; charset=utf-8',
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    connection: 'close',
  });
  response.end(text);
}

export interface RedirectListener {
  /** With the port filled in, if it was 0. */
  uri: string;
  /** Lets an answer that is under way finish. */
  close(): void;
}

/** Serves a redirect address on loopback. `finish` gets each request's path and query. */
export async function listenForRedirect(
  uri: string,
  finish: (redirect: string) => Promise<{ id: string }>,
): Promise<RedirectListener> {
  const url = new URL(uri);
  const server = createServer(({ url: target = '' }, response) => {
    if (target.startsWith(`${url.pathname}?`)) void answerRedirect(response, finish(target));
    else response.writeHead(404, { connection: 'close' }).end();
  });
  // A browser opens spare connections, which would keep the process alive.
  server.on('connection', (socket) => socket.unref());
  await once(server.listen(Number(url.port || 80), LOOPBACK.get(url.hostname) ?? '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { uri: url.port === '0' ? uri.replace(':0', `:${port}`) : uri, close: () => void server.close() };
}
