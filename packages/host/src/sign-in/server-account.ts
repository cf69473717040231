import { type Clock, type Launch, PlugyardError, type RunningPlugin, type Scope, toErrorInfo } from '@plugyard/core';
import { addressFrom, openSignInFetch, type SignInSpec } from '@plugyard/launch/sign-in';
import { type Account, type AccountStore, type ServerContext, secretsOf, withTokens } from '@plugyard/oauth';
import type { NetworkOptions } from '@plugyard/sandboxed-fetch';
import type { Configuration } from '../instances/configuration.js';
import { needsSignIn } from '../instances/sign-in-state.js';
import type { Events } from '../log/events.js';
import type { PluginLog } from '../log/plugin-log.js';
import type { CredentialLocks } from '../settings/credential-locks.js';
import { maskError } from '../settings/masks.js';
import { type SaveDeps, saveSecrets } from './save-secrets.js';

/** Each member of the account is a secret of its own, so that noting a challenge cannot undo a renewal. */
const PREFIX = 'oauth:';
export const ACCOUNT_SECRETS = ['session', 'challenge', 'scope', 'ownClient'].map((member) => PREFIX + member);

export interface AccountDeps extends SaveDeps {
  credentialLocks: CredentialLocks;
  pluginLog: PluginLog;
  events: Events;
  clock: Clock;
  network?: NetworkOptions;
}

type Start = (launch: Launch) => Promise<RunningPlugin>;

/** Makes `start` give its launch a `fetch` that carries the instance's token. The runtime never sees that. */
export function withSignIn(deps: AccountDeps, config: Configuration, scope: Scope, start: Start): Start {
  return async (launch) => {
    const fetch = withTokens(launch.fetch, openAccount(deps, config, scope));
    let signInError: PlugyardError | undefined;
    const note = (error: unknown): never => {
      const { code, message, hint } = toErrorInfo(error);
      if (code === 'NEEDS_SIGN_IN') throw (signInError = needsSignIn(config.instance, message, hint));
      if (code === 'SIGN_IN_FAILED') signInError = error as PlugyardError;
      throw error;
    };
    try {
      return await start({ ...launch, fetch: (url, init) => fetch(url, init).catch(note) });
    } catch (error) {
      // A runtime that falls back to another revision or transport reports the failure of its first try.
      throw signInError ?? error;
    }
  };
}

/** The instance's account on its remote server. Closing `scope` waits for a renewal that is under way. */
export function openAccount(deps: AccountDeps, config: Configuration, scope: Scope): ServerContext {
  const { instance, masks } = config;
  const spec = specOf(deps, config);
  const server = addressFrom(instance.package.traits.address ?? '', spec);
  const { fetch, close } = openSignInFetch(spec, server);
  scope.defer(close);
  return {
    server,
    fetch,
    clock: deps.clock,
    store: sealedStore(deps, config, server.origin + server.pathname, scope),
    onSignedOut(reason) {
      const error = maskError(needsSignIn(instance, `${instance.id} was signed out. ${reason}`).toJSON(), masks.log);
      deps.pluginLog.add(instance.id, 'warn', error.message);
      deps.events.emit({ type: 'signed-out', instance: instance.id, error });
    },
  };
}

export function specOf({ network }: AccountDeps, config: Configuration): SignInSpec {
  const { instance, settings, secrets, allowFakeIp } = config;
  const { id, plugin, grants } = instance;
  return { instance: id, plugin, grants, settings, secrets, allowFakeIp, network };
}

/** What was saved for another `server` is not read, so no token follows a change of address. */
function sealedStore(
  deps: AccountDeps,
  { instance, masks }: Configuration,
  server: string,
  scope: Scope,
): AccountStore {
  const closed = new AbortController();
  let working: Promise<unknown> = Promise.resolve();
  scope.defer(async () => {
    closed.abort(new PlugyardError('PLUGIN_STOPPED', 'The plugin was stopped.'));
    await working;
  });
  const mask = (account: Account): void =>
    masks.add(secretsOf(account).map((value) => ({ name: 'its sign-in token', value })));

  return {
    async read() {
      const account: Record<string, unknown> = {};
      for (const [name, json] of Object.entries(await deps.secrets.readAll(instance.id, ACCOUNT_SECRETS))) {
        const saved = JSON.parse(json) as { server: string; value: unknown };
        if (saved.server === server) account[name.slice(PREFIX.length)] = saved.value;
      }
      mask(account);
      return account;
    },
    async update(change) {
      mask(change);
      const toJson = (value: unknown): string | undefined =>
        value === undefined ? undefined : JSON.stringify({ server, value });
      await saveSecrets(
        deps,
        instance,
        Object.entries(change).map(([member, value]) => [PREFIX + member, toJson(value)]),
      );
    },
    exclusively(work) {
      const result = deps.credentialLocks.take(instance.id, closed.signal).then((unlock) => work().finally(unlock));
      working = Promise.allSettled([working, result]).then(() => {});
      return result;
    },
  };
}
