import { randomUUID } from 'node:crypto';
import { type DeclaredOAuth, type JsonObject, PlugyardError, type Scope, toErrorInfo } from '@plugyard/core';
import { addressFrom, openSignInFetch } from '@plugyard/launch/sign-in';
import {
  type Authorization,
  beginDeclaredSignIn,
  beginSignIn,
  type Revocation,
  type SignInOptions,
  signInAsClient,
  signOut,
} from '@plugyard/oauth';
import type { Configuration } from '../instances/configuration.js';
import { SIGN_IN_STAMP } from '../instances/instance.js';
import { variableOf } from '../instances/sign-in-state.js';
import { removeSecrets, saveSecrets } from './save-secrets.js';
import { ACCOUNT_SECRETS, type AccountDeps, openAccount, specOf } from './server-account.js';

/** One way to sign an instance in. Whatever finishes has been saved. */
export interface Flow {
  /** The redirect address that the client is known to be registered with. */
  redirectUri(options: SignInOptions): Promise<string | undefined>;
  begin(options: SignInOptions, redirectUri: string): Promise<Authorization>;
  signInAsClient(options: SignInOptions): Promise<void>;
  signOut(): Promise<Revocation>;
}

export function openFlow(deps: AccountDeps, config: Configuration, scope: Scope): Flow {
  const { oauth } = config.instance.plugin;
  return oauth ? declaredFlow(deps, config, oauth, scope) : serverFlow(deps, config, scope);
}

/** For a remote MCP server. The host keeps the tokens, and renews them. */
function serverFlow(deps: AccountDeps, config: Configuration, scope: Scope): Flow {
  const { instance } = config;
  const account = openAccount(deps, config, scope);
  const stamp = (): Promise<void> => saveSecrets(deps, instance, [[SIGN_IN_STAMP, randomUUID()]]);
  return {
    async redirectUri({ clientId }) {
      const { ownClient } = await account.store.read();
      return !clientId || clientId === ownClient?.clientId ? ownClient?.redirectUri : undefined;
    },
    async begin(options, redirectUri) {
      const authorization = await beginSignIn(account, { ...options, redirectUri });
      return { ...authorization, finish: (query) => authorization.finish(query).then(stamp) };
    },
    signInAsClient: (options) => signInAsClient(account, options).then(stamp),
    async signOut() {
      // An owner who has lost the key must still be able to start afresh.
      const revocation = await signOut(account).catch((error) => ({
        revoked: false,
        reason: toErrorInfo(error).message,
      }));
      await removeSecrets(deps, instance, [...ACCOUNT_SECRETS, SIGN_IN_STAMP]);
      return revocation;
    },
  };
}

/** For a manifest's own sign-in. The tokens become the plugin's credentials. */
function declaredFlow(deps: AccountDeps, config: Configuration, oauth: DeclaredOAuth, scope: Scope): Flow {
  const { instance, settings, secrets } = config;
  const { id } = instance;
  const valueOf = (key = ''): string => String(settings[key] ?? secrets[variableOf(instance, key)] ?? '').trim();
  const hasOwnClient = new PlugyardError('INPUT_INVALID', `${id} takes its client from its settings.`, {
    hint: `Set ${oauth.clientIdField}, and sign in without naming a client.`,
  });

  async function save(answer: JsonObject): Promise<void> {
    const values = Object.entries(oauth.stores).flatMap(([field, key]): [string, string][] => {
      const given = answer[field];
      const text = typeof given === 'string' || typeof given === 'number' ? String(given).trim() : '';
      return text ? [[variableOf(instance, key), text]] : [];
    });
    if (values.length > 0) return saveSecrets(deps, instance, values);
    throw new PlugyardError('SIGN_IN_FAILED', `The service sent no ${Object.keys(oauth.stores).join(' or ')}.`);
  }

  return {
    redirectUri: async () => oauth.redirectUri,
    async begin(options, redirectUri) {
      if (options.clientId || options.clientSecret || options.privateKey || options.issuer) throw hasOwnClient;
      const clientId = valueOf(oauth.clientIdField);
      if (!clientId) {
        throw new PlugyardError('NEEDS_SETUP', `To sign in, ${id} needs a value for ${oauth.clientIdField}.`, {
          remedy: { action: 'setup', instance: id },
        });
      }
      // The owner is shown both addresses, so no secret is filled in.
      const spec = { ...specOf(deps, config), secrets: {} };
      const { fetch, close } = openSignInFetch(spec);
      scope.defer(close);
      const authorization = await beginDeclaredSignIn(fetch, {
        authorizeUrl: addressFrom(oauth.authorizeUrl, spec),
        tokenUrl: addressFrom(oauth.tokenUrl, spec),
        clientId,
        clientSecret: valueOf(oauth.clientSecretField),
        scope: options.scope ?? oauth.scope,
        redirectUri,
      });
      return { ...authorization, finish: (query) => authorization.finish(query).then(save) };
    },
    signInAsClient: () => Promise.reject(hasOwnClient),
    async signOut() {
      const names = Object.values(oauth.stores).map((key) => variableOf(instance, key));
      await removeSecrets(deps, instance, names);
      const hadTokens = names.some((name) => instance.sealed.has(name));
      return { revoked: false, ...(hadTokens && { reason: 'Its manifest names no way to revoke them.' }) };
    },
  };
}
