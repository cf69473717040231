import { type ErrorInfo, toErrorInfo } from '@plugyard/core';
import { createStore } from '../store.js';
import { client, token } from './request.js';

/** Why the last link did not sign the owner in. */
export const signInProblem = createStore<ErrorInfo | undefined>(undefined);

/** Swaps the code in the address for a token. The code leaves the address bar first, whatever comes of it. */
export async function signInFromAddress(): Promise<void> {
  const code = new URLSearchParams(location.hash.slice(1)).get('signin');
  if (!code) return;
  history.replaceState(null, '', location.pathname + location.search);
  try {
    const signedIn = await client.json<{ token: string }>('/api/signin', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ code }),
    });
    token.set(signedIn.token);
    signInProblem.set(undefined);
  } catch (error) {
    signInProblem.set(toErrorInfo(error));
  }
}
