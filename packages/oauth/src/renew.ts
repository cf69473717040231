import { OAuthError, type OAuthTokens, refreshAuthorization } from '@modelcontextprotocol/client';
import { PlugyardError } from '@plugyard/core';
import { type ServerContext, type Session, withNewTokens } from './account.js';
import { runAuth, signedAssertion } from './provider.js';
import { bounded, explain } from './requests.js';

/** The answers that no later attempt would change. */
const FINAL_ERRORS = new Set<string>(['invalid_grant', 'invalid_client', 'unauthorized_client']);

export function canRenew({ refreshToken, isClient }: Session): boolean {
  return Boolean(refreshToken || isClient);
}

/**
 * Replaces `stale`, unless another caller or process already has. Resolves with the saved session, or with nothing if
 * the account is now signed out. It takes no signal: a refresh token may be spent once the request has left.
 */
export function renew(context: ServerContext, stale: Session): Promise<Session | undefined> {
  const { store } = context;
  async function end(reason: string): Promise<undefined> {
    await store.update({ session: undefined });
    context.onSignedOut?.(reason);
    return undefined;
  }

  return store.exclusively(async () => {
    const { session, scope } = await store.read();
    if (session?.accessToken !== stale.accessToken || session.expiresAt !== stale.expiresAt) return session;
    if (!canRenew(session)) return end('The server no longer accepts its token.');
    let tokens: OAuthTokens;
    try {
      tokens = await requestTokens(context, session, scope);
    } catch (error) {
      const { message, remedy, hint } = explain(error);
      if (error instanceof OAuthError && FINAL_ERRORS.has(error.code)) return end(message);
      throw new PlugyardError('SIGN_IN_FAILED', `The sign-in could not be renewed. ${message}`, {
        hint: remedy ? hint : 'You are still signed in. Try again later, and sign in again if it lasts.',
        remedy,
      });
    }
    const renewed = withNewTokens(session, tokens, context);
    await store.update({ session: renewed });
    return renewed;
  });
}

async function requestTokens(context: ServerContext, session: Session, scope?: string): Promise<OAuthTokens> {
  const { authority, client, refreshToken, resource } = session;
  if (session.isClient || !refreshToken) return (await runAuth(context, { ...session, scope })).tokens;
  return refreshAuthorization(authority.authorizationServerUrl, {
    metadata: authority.authorizationServerMetadata,
    clientInformation: client,
    refreshToken,
    resource,
    addClientAuthentication: signedAssertion(session),
    fetchFn: bounded(context.fetch),
  });
}
