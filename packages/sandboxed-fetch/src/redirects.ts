import { unescape } from 'node:querystring';
import { PlugyardError } from '@plugyard/core';

/** One request of a chain. Its URL has no userinfo, and its header names are in lower case. */
export interface Hop {
  url: URL;
  method: string;
  headers: Map<string, string>;
}

/** What came back for a hop. */
export interface Answer<T> {
  response: T;
  status: number;
  /** Absent when there is none, or when it must not be followed. */
  location: string | undefined;
  discard(): unknown;
}

const MAX_REDIRECTS = 20;
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
const BODY_HEADERS = ['content-type', 'content-length', 'content-encoding', 'content-language'];

/** Any other header may be a credential, such as `X-Api-Key`, and stays with the origin that it was meant for. */
const PORTABLE_HEADERS = new Set([
  ...BODY_HEADERS,
  'accept',
  'accept-encoding',
  'accept-language',
  'cache-control',
  'if-modified-since',
  'if-none-match',
  'if-range',
  'range',
  'user-agent',
]);

/** Throws `INPUT_INVALID`, without repeating the URL. */
export function firstHop(url: string | URL, method: string, headers: Iterable<[string, string]>): Hop {
  const parsed = parseHttpUrl(String(url));
  if (!parsed)
    throw new PlugyardError('INPUT_INVALID', 'The address must be a full URL that starts with http:// or https://.');
  const named = new Map(Array.from(headers, ([name, value]) => [name.toLowerCase(), value]));
  // It would address another site behind the same server or CDN.
  named.delete('host');
  return moveUserinfoToHeader({ url: parsed, method, headers: named });
}

/** Sends `first` and each request that it is redirected to, and resolves to the last hop with its response. */
export async function followRedirects<T>(
  first: Hop,
  send: (hop: Hop) => Promise<Answer<T>>,
): Promise<{ hop: Hop; response: T }> {
  let hop = first;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const answer = await send(hop);
    if (!isRedirect(answer.status) || answer.location === undefined) return { hop, response: answer.response };
    await answer.discard();
    hop = nextHop(hop, answer.status, answer.location);
  }
  throw new PlugyardError('NETWORK_FAILED', `${first.url.host} redirected more than ${MAX_REDIRECTS} times.`);
}

export function isRedirect(status: number): boolean {
  return REDIRECT_STATUSES.has(status);
}

/** Replaces Node's own error, which quotes the value, often a key. */
export function invalidHeader(): PlugyardError {
  return new PlugyardError('INPUT_INVALID', 'A header has a name or a value that HTTP cannot carry.', {
    hint: 'Look for a line break, or a character outside Latin-1.',
  });
}

function nextHop(hop: Hop, status: number, location: string): Hop {
  // Headers arrive as Latin-1, and servers put raw UTF-8 in this one.
  const url = parseHttpUrl(Buffer.from(location, 'latin1').toString(), hop.url.href);
  if (!url)
    throw new PlugyardError(
      'NETWORK_FAILED',
      `${hop.url.host} redirected to something that is not an http or https URL.`,
    );
  const becomesGet = status === 303 ? hop.method !== 'HEAD' : status <= 302 && hop.method === 'POST';
  const follows = (name: string): boolean =>
    (url.origin === hop.url.origin || PORTABLE_HEADERS.has(name)) && !(becomesGet && BODY_HEADERS.includes(name));
  const headers = new Map([...hop.headers].filter(([name]) => follows(name)));
  return moveUserinfoToHeader({ url, method: becomesGet ? 'GET' : hop.method, headers });
}

function parseHttpUrl(text: string, base?: string): URL | undefined {
  const url = URL.parse(text, base);
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : undefined;
}

function moveUserinfoToHeader(hop: Hop): Hop {
  const { url, headers } = hop;
  if ((url.username || url.password) && !headers.has('authorization')) {
    const credentials = Buffer.from(unescape(`${url.username}:${url.password}`));
    headers.set('authorization', `Basic ${credentials.toString('base64')}`);
  }
  url.username = '';
  url.password = '';
  return hop;
}
