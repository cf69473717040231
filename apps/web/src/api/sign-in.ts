import { type ErrorInfo, toErrorInfo } from '@plugyard/core';
import { createStore } from '../store.js';
import { client, token } from './request.js';

// A user agent also names those that it descends from, so the first match counts.
const BROWSERS = { Edge: 'Edg', Opera: 'OPR', Firefox: 'Firefox', Chrome: 'Chrome', Safari: 'Safari' };
const SYSTEMS = { Android: 'Android', iOS: 'like Mac', macOS: 'Mac', Windows: 'Windows', Linux: 'Linux' };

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
      body: JSON.stringify({ code, device: deviceName(), replaces: token.get() ?? undefined }),
    });
    token.set(signedIn.token);
    signInProblem.set(undefined);
  } catch (error) {
    signInProblem.set(toErrorInfo(error));
  }
}

/** Revokes this browser's token. If the daemon cannot be told, the owner stays signed in and this rejects. */
export async function signOut(): Promise<void> {
  const own = (await client.call('tokens.list', {})).find(({ isCurrent }) => isCurrent);
  if (own) await client.call('tokens.revoke', { name: own.id });
  token.set(null);
}

function deviceName(): string {
  const find = (marks: Record<string, string>): string | undefined =>
    Object.entries(marks).find(([, mark]) => navigator.userAgent.includes(mark))?.[0];
  return [find(BROWSERS) ?? 'A browser', find(SYSTEMS)].filter(Boolean).join(' on ');
}
