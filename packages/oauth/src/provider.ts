import { createPrivateKey } from 'node:crypto';
import {
  type AddClientAuthentication,
  auth,
  createPrivateKeyJwtAuth,
  type OAuthClientInformationMixed,
  type OAuthClientProvider,
  type OAuthServerInfo,
  type OAuthTokens,
} from '@modelcontextprotocol/client';
import { PlugyardError, tryOr } from '@plugyard/core';
import type { ServerContext } from './account.js';
import { bounded } from './requests.js';

const ALGORITHMS: Record<string, string> = {
  rsa: 'RS256',
  prime256v1: 'ES256',
  secp384r1: 'ES384',
  secp521r1: 'ES512',
};

export interface AuthRequest {
  authority: OAuthServerInfo;
  /** Absent to register one. */
  client: OAuthClientInformationMixed | undefined;
  privateKey?: string;
  scope: string | undefined;
  /** Absent for the client credentials grant. */
  redirect?: { uri: string; state: string };
}

/** What the SDK handed its provider: `tokens` for client credentials, and else `url` and `codeVerifier`. */
interface AuthOutcome {
  client: OAuthClientInformationMixed;
  resource?: string;
  tokens: OAuthTokens;
  url: URL;
  codeVerifier: string;
}

/**
 * Runs the SDK's `auth` once, with a provider that stores nothing. So a sign-in that fails or is abandoned leaves the
 * present one as it is.
 */
export async function runAuth({ server, fetch }: ServerContext, request: AuthRequest): Promise<AuthOutcome> {
  const { authority, client, scope, redirect } = request;
  const metadata = authority.authorizationServerMetadata;
  const outcome = { client } as AuthOutcome;
  const provider: OAuthClientProvider = {
    sdkLogger: { warn() {} },
    redirectUrl: redirect?.uri,
    clientMetadata: {
      client_name: 'Plugyard',
      redirect_uris: redirect ? [redirect.uri] : [],
      grant_types: redirect ? ['authorization_code', 'refresh_token'] : ['client_credentials'],
      response_types: ['code'],
      ...(metadata?.token_endpoint_auth_methods_supported?.includes('none') && { token_endpoint_auth_method: 'none' }),
    },
    state: () => redirect?.state ?? '',
    discoveryState: () => authority,
    clientInformation: () => outcome.client,
    tokens: () => undefined,
    codeVerifier: () => outcome.codeVerifier,
    addClientAuthentication: signedAssertion(request),
    prepareTokenRequest: (scope) => new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) }),
    saveClientInformation: (registered) => void (outcome.client = registered),
    saveResourceUrl: (resource) => void (outcome.resource = resource),
    saveTokens: (tokens) => void (outcome.tokens = tokens),
    saveCodeVerifier: (codeVerifier) => void (outcome.codeVerifier = codeVerifier),
    redirectToAuthorization: (url) => void (outcome.url = url),
  };
  await auth(provider, { serverUrl: server, scope, fetchFn: bounded(fetch) });
  return outcome;
}

/** Authenticates a client that has a private key. The key's type decides the algorithm. */
export function signedAssertion({
  client,
  privateKey,
}: Pick<AuthRequest, 'client' | 'privateKey'>): AddClientAuthentication | undefined {
  if (!client || !privateKey) return undefined;
  const key = tryOr(undefined, () => createPrivateKey(privateKey.trim()));
  const alg = ALGORITHMS[key?.asymmetricKeyDetails?.namedCurve ?? key?.asymmetricKeyType ?? ''];
  if (!key || !alg) {
    throw new PlugyardError('INPUT_INVALID', 'The private key cannot be used.', {
      hint: 'Give an RSA, P-256, P-384 or P-521 key in PEM, with no passphrase.',
    });
  }
  const pkcs8 = String(key.export({ type: 'pkcs8', format: 'pem' }));
  return createPrivateKeyJwtAuth({ issuer: client.client_id, subject: client.client_id, privateKey: pkcs8, alg });
}
