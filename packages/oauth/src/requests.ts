import {
  InsecureTokenEndpointError,
  IssuerMismatchError,
  OAuthError,
  RegistrationRejectedError,
} from '@modelcontextprotocol/client';
import { formatBytes, messageOf, PlugyardError, truncate } from '@plugyard/core';
import type { Fetch } from './account.js';

const TIMEOUT_MS = 30_000;
const MAX_ANSWER_BYTES = 1e6;
const MAX_QUOTE_LENGTH = 300;

export const REGISTER_HINT = 'Register a client with the service, and sign in with its client id.';

/** Bounds each answer in time and size. It rejects with a `TypeError`, since the SDK's discovery swallows any other. */
export function bounded(fetch: Fetch): Fetch {
  return async (url, init) => {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    try {
      const response = await fetch(url, { ...init, signal });
      const chunks: Uint8Array[] = [];
      let size = 0;
      for await (const chunk of response.body ?? []) {
        chunks.push(chunk);
        size += chunk.length;
        if (size > MAX_ANSWER_BYTES) throw new Error(`its answer is larger than ${formatBytes(MAX_ANSWER_BYTES)}`);
      }
      return new Response(size > 0 ? Buffer.concat(chunks) : null, response);
    } catch (cause) {
      const why = signal.aborted ? `no answer in ${TIMEOUT_MS / 1000} s` : messageOf(cause);
      throw new TypeError(`The request to ${new URL(url).host} failed: ${why}.`, { cause });
    }
  };
}

/** A form with credentials in it, which no redirect may carry elsewhere. */
export function postForm(
  fetch: Fetch,
  url: URL,
  body: URLSearchParams,
  headers: Headers = new Headers(),
): Promise<Response> {
  headers.set('accept', 'application/json');
  return bounded(fetch)(url, { method: 'POST', headers, body, redirect: 'error' });
}

/** Turns whatever a step of OAuth threw into a `PlugyardError`. */
export function explain(error: unknown): PlugyardError {
  if (error instanceof PlugyardError) return error;
  if (error instanceof TypeError && error.cause instanceof PlugyardError) return error.cause;
  const hint = error instanceof RegistrationRejectedError ? REGISTER_HINT : undefined;
  return new PlugyardError('SIGN_IN_FAILED', truncate(reasonOf(error), MAX_QUOTE_LENGTH), { hint });
}

function reasonOf(error: unknown): string {
  // A parser's message quotes what it read, which may be a token.
  const isGarbled = error instanceof Error && /^(Syntax|Zod)Error$/.test(error.name);
  if (isGarbled) return "The authorization server's answer is not valid OAuth.";
  if (error instanceof InsecureTokenEndpointError) return 'The authorization server does not use https.';
  if (error instanceof IssuerMismatchError) return `The answer is not from the right issuer. ${error.message}`;
  if (error instanceof RegistrationRejectedError)
    return `The authorization server refused to register a client (HTTP ${error.status}).`;
  if (!(error instanceof OAuthError)) return messageOf(error);
  const [, status, garbled] = /^(HTTP \d+)?.*?(Invalid OAuth error response)/s.exec(error.message) ?? [];
  if (garbled) return `The authorization server answered ${status ?? 'with an error'}.`;
  return `The authorization server answered ${error.code}${error.message === error.code ? '.' : `: ${error.message}`}`;
}
