import { lazy, messageOf, PlugyardError } from '@plugyard/core';
import { createGuardedAgent } from './agent.js';
import type { AddressPolicy } from './policy.js';
import { type Answer, firstHop, followRedirects, type Hop, invalidHeader, isRedirect } from './redirects.js';

export interface GuardedFetch {
  /**
   * The standard `fetch`, except that it rejects with a `PlugyardError` (`NETWORK_REFUSED`, `NETWORK_FAILED` or
   * `INPUT_INVALID`) or with the reason of its signal. It has no timeout once connected: pass a signal.
   */
  fetch: (input: string | URL | Request, init?: RequestInit) => Promise<Response>;
  /** Ends the pooled connections and whatever is still running on them. Later requests are rejected. */
  close: () => Promise<void>;
}

export function createGuardedFetch(policy: AddressPolicy): GuardedFetch {
  let isUsed = false;
  let isClosed = false;
  const agent = lazy(() => createGuardedAgent(policy));

  return {
    async fetch(input, given = {}) {
      if (isClosed) throw new PlugyardError('CANCELLED', 'The request was not sent: its connections are closed.');
      isUsed = true;
      // Node's types and undici's describe the same interface at different versions.
      const dispatcher = (await agent()).dispatcher as unknown as RequestInit['dispatcher'];
      const init = { ...(input instanceof Request ? await initOf(input, given) : given), dispatcher };
      const url = input instanceof Request ? input.url : input;
      const first = firstHop(url, normalizeMethod(init.method ?? 'GET'), parseHeaders(init.headers));
      const { hop, response } = await followRedirects(first, (next) => send(next, first, init));
      return hop === first ? response : Object.defineProperty(response, 'redirected', { value: true });
    },
    async close() {
      isClosed = true;
      if (isUsed) await (await agent()).close();
    },
  };
}

async function send(hop: Hop, first: Hop, init: RequestInit): Promise<Answer<Response>> {
  const fail = (why: string, cause?: unknown): PlugyardError =>
    new PlugyardError('NETWORK_FAILED', `The request to ${hop.url.host} failed: ${why}`, { cause });
  const body = hop.method === first.method ? init.body : null;
  if (hop !== first && isStream(body)) throw fail('a streamed body cannot be sent again after a redirect.');

  const request: RequestInit = { ...init, method: hop.method, headers: [...hop.headers], body, redirect: 'manual' };
  const response = await fetch(hop.url, request).catch((error: unknown) => {
    init.signal?.throwIfAborted();
    const cause = (error instanceof Error && error.cause) || error;
    throw cause instanceof PlugyardError ? cause : fail(messageOf(cause), cause);
  });
  const discard = async (): Promise<void> => response.body?.cancel().catch(() => {});
  if (init.redirect === 'error' && isRedirect(response.status)) {
    await discard();
    throw fail('it was redirected, and the request forbids that.');
  }
  const location = init.redirect === 'manual' ? null : response.headers.get('location');
  return { response, status: response.status, location: location ?? undefined, discard };
}

/** The body is read whole, so that a redirect can send it again. */
async function initOf(request: Request, init: RequestInit): Promise<RequestInit> {
  const { method, headers, signal, redirect } = request;
  const body = init.body ?? (request.body && (await request.arrayBuffer()));
  return { method, headers, signal, redirect, ...init, body };
}

function parseHeaders(headers: RequestInit['headers']): Headers {
  try {
    return new Headers(headers);
  } catch {
    throw invalidHeader();
  }
}

/** The rules for redirects name these three, and `fetch` takes them in any case. */
function normalizeMethod(method: string): string {
  return /^(get|head|post)$/i.test(method) ? method.toUpperCase() : method;
}

function isStream(body: RequestInit['body']): boolean {
  return typeof body === 'object' && body !== null && Symbol.asyncIterator in body;
}
