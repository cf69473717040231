import { computeScopeUnion, extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import { PlugyardError, truncate, untilAborted } from '@plugyard/core';
import type { Fetch, ServerContext, Session } from './account.js';
import { canRenew, renew } from './renew.js';
import { discover } from './sign-in.js';

const MAX_SCOPE_LENGTH = 300;

type Renew = (stale: Session) => Promise<Session | undefined>;

/**
 * Wraps the `fetch` of an MCP transport. Each request to the server gets the token that is stored at that moment, and
 * is sent once more if a 401 could be cured by renewing. It rejects with `NEEDS_SIGN_IN` when only the owner can help.
 * A refusal that is not about OAuth is returned as it came.
 */
export function withTokens(fetch: Fetch, context: ServerContext): Fetch {
  // Requests share one attempt, and so do not queue up behind an authorization server that hangs.
  const renewals = new Map<string, ReturnType<Renew>>();
  const renewOnce: Renew = (stale) => {
    const key = stale.accessToken;
    const renewal = renewals.get(key) ?? renew(context, stale).finally(() => renewals.delete(key));
    renewals.set(key, renewal);
    return renewal;
  };

  return async (url, init = {}) => {
    if (new URL(url).origin !== context.server.origin) return fetch(url, init);
    const signal = init.signal ?? undefined;
    const send = (session: Session | undefined): Promise<Response> => {
      if (!session) return fetch(url, init);
      const headers = new Headers(init.headers);
      // `Headers` would quote a malformed token in its error.
      headers.set('authorization', `Bearer ${session.accessToken.replace(/[^ -~]/g, '')}`);
      return fetch(url, { ...init, headers });
    };

    const { session: stored } = await context.store.read();
    // Ending an MCP session is a courtesy, and not worth a renewal.
    if (init.method === 'DELETE') return send(stored);
    const session = stored && (await untilAborted(fresh(context, stored, renewOnce), signal));
    let response = await send(session);
    if (response.status === 401 && session) {
      const renewed = await untilAborted(renewOnce(session), signal).finally(() => discard(response));
      if (renewed) response = await send(renewed);
    }
    if (response.status !== 401 && response.status !== 403) return response;

    // An optional key that is not set leaves a bare scheme.
    const hasOwnKey = /^(?!bearer$)./i.test(new Headers(init.headers).get('authorization') ?? '');
    const need = hasOwnKey && !stored ? undefined : await untilAborted(noteChallenge(context, response), signal);
    if (!need) return response;
    await discard(response);
    throw need;
  };
}

/** If renewing early fails, the token serves for as long as it lasts. */
async function fresh({ clock = Date }: ServerContext, session: Session, renewOnce: Renew): ReturnType<Renew> {
  const { renewAt = Infinity, expiresAt = Infinity } = session;
  if (clock.now() < renewAt || !canRenew(session)) return session;
  try {
    return await renewOnce(session);
  } catch (error) {
    if (clock.now() < expiresAt) return session;
    throw error;
  }
}

/** Remembers what the server asks for, for the next sign-in. Resolves with nothing if that is not OAuth. */
async function noteChallenge(context: ServerContext, response: Response): Promise<PlugyardError | undefined> {
  const { server, store } = context;
  const { error, scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response);
  if (response.status === 403 && error !== 'insufficient_scope') return undefined;
  const { challenge: known, session } = await store.read();
  if (!known && !resourceMetadataUrl && !(await offersOAuth(context))) return undefined;

  const challenge = {
    scope: computeScopeUnion(known?.scope, scope),
    resourceMetadataUrl: resourceMetadataUrl?.href ?? known?.resourceMetadataUrl,
  };
  if (!known || challenge.scope !== known.scope || challenge.resourceMetadataUrl !== known.resourceMetadataUrl)
    await store.update({ challenge });
  if (!session) return new PlugyardError('NEEDS_SIGN_IN', `${server.origin} asks you to sign in.`);
  const wanted = scope ? `: ${truncate(scope, MAX_SCOPE_LENGTH)}` : '';
  const problem = response.status === 403 ? `asks for more scope than you gave it${wanted}` : 'refuses your sign-in';
  return new PlugyardError('NEEDS_SIGN_IN', `${server.origin} ${problem}.`, { hint: 'Sign in again.' });
}

function offersOAuth(context: ServerContext): Promise<boolean> {
  return discover(context, undefined).then(
    (found) => Boolean(found.resourceMetadata ?? found.authorizationServerMetadata),
    // A refused address was named by the server's metadata, and signing in says which grant it needs.
    (error: unknown) => error instanceof TypeError && (error.cause as PlugyardError).code === 'NETWORK_REFUSED',
  );
}

async function discard(response: Response): Promise<void> {
  await response.body?.cancel().catch(() => {});
}
