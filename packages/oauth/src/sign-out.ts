import {
  assertSecureTokenEndpoint,
  buildDiscoveryUrls,
  parseErrorResponse,
  selectClientAuthMethod,
} from '@modelcontextprotocol/client';
import { isJsonObject, tryParseJson } from '@plugyard/core';
import type { Fetch, ServerContext, Session } from './account.js';
import { signedAssertion } from './provider.js';
import { bounded, explain, postForm } from './requests.js';

export interface Revocation {
  revoked: boolean;
  /** Why tokens that there were could not be revoked. */
  reason?: string;
}

/** Forgets the account whatever happens, and then revokes its tokens. */
export async function signOut({ store, fetch }: ServerContext): Promise<Revocation> {
  const session = await store.exclusively(async () => {
    const account = await store.read();
    await store.update({ session: undefined, scope: undefined, ownClient: undefined, challenge: undefined });
    return account.session;
  });
  if (!session) return { revoked: false };
  try {
    const url = await revocationEndpoint(fetch, session);
    if (session.refreshToken) await revoke(fetch, url, session, session.refreshToken, 'refresh_token');
    await revoke(fetch, url, session, session.accessToken, 'access_token').catch((error: unknown) => {
      // Many servers cannot revoke an access token, which is short-lived anyway.
      if (!session.refreshToken) throw error;
    });
    return { revoked: true };
  } catch (error) {
    return { revoked: false, reason: explain(error).message };
  }
}

/** The metadata is read again, since the SDK drops this field from an OpenID provider's. */
async function revocationEndpoint(fetch: Fetch, { authority }: Session): Promise<URL> {
  for (const { url } of buildDiscoveryUrls(authority.authorizationServerUrl)) {
    const metadata = tryParseJson(await (await bounded(fetch)(url, { redirect: 'manual' })).text());
    if (isJsonObject(metadata) && typeof metadata.revocation_endpoint === 'string')
      return assertSecureTokenEndpoint(metadata.revocation_endpoint);
  }
  throw new Error('The authorization server offers no way to revoke them.');
}

/** RFC 7009, which the SDK lacks. */
async function revoke(fetch: Fetch, url: URL, session: Session, token: string, type: string): Promise<void> {
  const metadata = session.authority.authorizationServerMetadata;
  const { client_id, client_secret = '' } = session.client;
  const headers = new Headers();
  const form = new URLSearchParams({ token, token_type_hint: type, client_id });
  const method = selectClientAuthMethod(session.client, metadata?.token_endpoint_auth_methods_supported ?? []);
  if (method === 'client_secret_basic') headers.set('authorization', `Basic ${btoa(`${client_id}:${client_secret}`)}`);
  if (method === 'client_secret_post') form.set('client_secret', client_secret);
  await signedAssertion(session)?.(headers, form, url, metadata);
  const response = await postForm(fetch, url, form, headers);
  if (!response.ok) throw await parseErrorResponse(response);
}
