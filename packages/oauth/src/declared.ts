import { randomUUID } from 'node:crypto';
import {
  assertSecureTokenEndpoint,
  parseErrorResponse,
  prepareAuthorizationCodeRequest,
  startAuthorization,
} from '@modelcontextprotocol/client';
import { isJsonObject, type JsonObject, tryParseJson } from '@plugyard/core';
import type { Authorization, Fetch } from './account.js';
import { codeIn, safeToOpen } from './redirect.js';
import { explain, postForm } from './requests.js';

/** An authorization server whose endpoints are known, and a client that is registered there. */
export interface DeclaredSignIn {
  authorizeUrl: URL;
  tokenUrl: URL;
  clientId: string;
  clientSecret?: string;
  scope?: string;
  redirectUri: string;
}

/**
 * The authorization code flow with no discovery. It finishes with the whole token response, and stores nothing.
 * The SDK's own exchange would drop fields that it does not know, and refuse an answer with no `token_type`.
 */
export async function beginDeclaredSignIn(fetch: Fetch, declared: DeclaredSignIn): Promise<Authorization<JsonObject>> {
  const { authorizeUrl, tokenUrl, clientId, clientSecret, scope, redirectUri } = declared;
  const state = randomUUID();
  const { authorizationUrl, codeVerifier } = await startAuthorization(authorizeUrl, {
    metadata: {
      issuer: authorizeUrl.origin,
      authorization_endpoint: authorizeUrl.href,
      token_endpoint: tokenUrl.href,
      response_types_supported: ['code'],
    },
    clientInformation: { client_id: clientId },
    redirectUrl: redirectUri,
    scope,
    state,
    skipOfflineAccessConsentPrompt: true,
  });

  async function finish(query: URLSearchParams): Promise<JsonObject> {
    try {
      const form = prepareAuthorizationCodeRequest(codeIn(query), codeVerifier, redirectUri);
      form.set('client_id', clientId);
      if (clientSecret) form.set('client_secret', clientSecret);
      const response = await postForm(fetch, assertSecureTokenEndpoint(tokenUrl), form);
      const answer = tryParseJson(await response.clone().text());
      if (response.ok && isJsonObject(answer) && !answer.error) return answer;
      throw await parseErrorResponse(response);
    } catch (error) {
      throw explain(error);
    }
  }
  return { url: safeToOpen(authorizationUrl), state, finish };
}
