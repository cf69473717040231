import { randomUUID } from 'node:crypto';
import {
  computeScopeUnion,
  discoverOAuthServerInfo,
  exchangeAuthorization,
  isHttpsUrl,
  type OAuthServerInfo,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import { PlugyardError } from '@plugyard/core';
import {
  type Account,
  type Authorization,
  type ClientOptions,
  type ServerContext,
  type Session,
  withNewTokens,
} from './account.js';
import { type AuthRequest, runAuth, signedAssertion } from './provider.js';
import { codeIn, safeToOpen } from './redirect.js';
import { bounded, explain, REGISTER_HINT } from './requests.js';

export interface SignInOptions extends ClientOptions {
  /** Exactly what to ask for. Default: the last sign-in's scope, and what the server has asked for since. */
  scope?: string;
}

interface Plan extends AuthRequest {
  ownClient: Account['ownClient'];
}

/** Starts the authorization code flow. Nothing is stored until it is finished. */
export async function beginSignIn(
  context: ServerContext,
  options: SignInOptions & { redirectUri: string },
): Promise<Authorization> {
  const { redirectUri } = options;
  const state = randomUUID();
  const plan = await planSignIn(context, options).catch(fail);
  const { authority, privateKey } = plan;
  const metadata = authority.authorizationServerMetadata;
  if (!plan.client && metadata && !metadata.registration_endpoint) {
    throw new PlugyardError('SIGN_IN_FAILED', `${metadata.issuer} does not let a client register itself.`, {
      hint: REGISTER_HINT,
    });
  }
  const { client, resource, url, codeVerifier } = await runAuth(context, {
    ...plan,
    redirect: { uri: redirectUri, state },
  }).catch((error: unknown) => fail(metadata || plan.client ? error : noOAuth(context)));

  async function finish(query: URLSearchParams): Promise<void> {
    const iss = query.get('iss') ?? undefined;
    // An error from another issuer must not be shown either.
    validateAuthorizationResponseIssuer({
      iss,
      expectedIssuer: metadata?.issuer,
      issParameterSupported: metadata?.authorization_response_iss_parameter_supported === true,
    });
    const tokens = await exchangeAuthorization(authority.authorizationServerUrl, {
      metadata,
      clientInformation: client,
      authorizationCode: codeIn(query),
      iss,
      codeVerifier,
      redirectUri,
      resource,
      addClientAuthentication: signedAssertion(plan),
      fetchFn: bounded(context.fetch),
    });
    const session = withNewTokens({ authority, client, privateKey, resource }, tokens, context);
    await save(context, { ...plan, ownClient: plan.ownClient && { ...plan.ownClient, redirectUri } }, session);
  }
  return { url: safeToOpen(url), state, finish: (query) => finish(query).catch(fail) };
}

/** The client credentials grant, which needs no person. */
export async function signInAsClient(context: ServerContext, options: SignInOptions): Promise<void> {
  const plan = await planSignIn(context, options).catch(fail);
  const { authority, privateKey } = plan;
  if (!privateKey && !plan.client?.client_secret)
    throw new PlugyardError('INPUT_INVALID', 'Client credentials need a client id, and its secret or private key.');
  const { client, resource, tokens } = await runAuth(context, plan).catch(fail);
  await save(
    context,
    plan,
    withNewTokens({ authority, client, privateKey, resource, isClient: true }, tokens, context),
  );
}

export function discover({ server, fetch }: ServerContext, challenge: Account['challenge']): Promise<OAuthServerInfo> {
  const resourceMetadataUrl = URL.parse(challenge?.resourceMetadataUrl ?? '') ?? undefined;
  return discoverOAuthServerInfo(server, { resourceMetadataUrl, fetchFn: bounded(fetch) });
}

/** Discovery runs afresh each time, since a server may have moved to another authorization server. */
async function planSignIn(context: ServerContext, options: SignInOptions): Promise<Plan> {
  const account = await context.store.read();
  if (!options.clientId && (options.clientSecret || options.privateKey))
    throw new PlugyardError('INPUT_INVALID', 'A client secret or private key needs its client id too.');
  const {
    clientId,
    clientSecret,
    privateKey,
    issuer: expected,
  } = options.clientId ? options : (account.ownClient ?? options);
  const authority = await discover(context, account.challenge);
  const metadata = authority.authorizationServerMetadata;
  const issuer = metadata?.issuer ?? authority.authorizationServerUrl;
  if (expected && expected.replace(/\/$/, '') !== issuer.replace(/\/$/, '')) {
    throw new PlugyardError('SIGN_IN_FAILED', `The client belongs to ${expected}, but the server names ${issuer}.`, {
      hint: 'Nothing was sent to it. If the service has moved, sign out, and then sign in afresh.',
    });
  }
  const scope =
    options.scope ??
    computeScopeUnion(account.scope, account.challenge?.scope) ??
    authority.resourceMetadata?.scopes_supported?.join(' ');
  const isUnreadDocument =
    isHttpsUrl(clientId) && !clientSecret && !privateKey && !metadata?.client_id_metadata_document_supported;
  if (!clientId || (isUnreadDocument && metadata?.registration_endpoint))
    return { authority, scope, client: undefined, ownClient: undefined };
  const client = { client_id: clientId, client_secret: clientSecret, issuer };
  return { authority, scope, client, privateKey, ownClient: { clientId, clientSecret, privateKey, issuer } };
}

function save({ store }: ServerContext, { scope, ownClient }: Plan, session: Session): Promise<void> {
  return store.exclusively(async () => {
    const { challenge } = await store.read();
    await store.update({ session, scope, ownClient, challenge: { ...challenge, scope: undefined } });
  });
}

function noOAuth({ server }: ServerContext): PlugyardError {
  return new PlugyardError('SIGN_IN_FAILED', `${server.origin} offers no OAuth sign-in.`, {
    hint: 'It may need no sign-in, or take an API key in a header.',
  });
}

function fail(error: unknown): never {
  throw explain(error);
}
