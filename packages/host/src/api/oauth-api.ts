import { lazy } from '@plugyard/core';
import type { Revocation, SignInOptions } from '@plugyard/oauth';
import type { Outcome, PluginSummary } from '../views/describe.js';
import type { SignInDeps } from './sign-ins.js';

export interface BeginOptions extends SignInOptions {
  /** Default: the one that the client was last used with, or else one on this machine's loopback. */
  redirectUri?: string;
}

export interface SignInPrompt {
  instance: string;
  /** For the owner to open, on any device. */
  url: string;
  /** What to paste into `finish` if no redirect reaches this host: the address where the browser ends up, or a code. */
  paste: 'address' | 'code';
}

/** Signs instances in with OAuth. Nothing here gives a token back. */
export interface OAuthApi {
  /** Replaces a sign-in that is waiting. The instance's present tokens stay in use until this one is finished. */
  begin(id: string, options?: BeginOptions): Promise<SignInPrompt>;
  /** Takes the redirect's address, whose `state` says which sign-in it belongs to. A bare code needs `id`. */
  finish(redirect: string, options?: { id?: string }): Promise<Outcome>;
  /** Settles as the latest sign-in of this instance does, whoever finishes it. */
  wait(id: string, options?: { signal?: AbortSignal }): Promise<Outcome>;
  /** The client credentials grant, which needs no browser. */
  signInAsClient(id: string, options?: SignInOptions): Promise<Outcome>;
  /** Forgets the tokens and the client, and revokes the tokens where the service allows that. */
  signOut(id: string): Promise<PluginSummary & Revocation>;
}

export function oauthApi(deps: SignInDeps): OAuthApi {
  const load = lazy(async () => new (await import('./sign-ins.js')).SignIns(deps));
  return {
    begin: async (id, options = {}) => (await load()).begin(id, options),
    finish: async (redirect, { id } = {}) => (await load()).finish(redirect, id),
    wait: async (id, { signal } = {}) => (await load()).wait(id, signal),
    signInAsClient: async (id, options = {}) => (await load()).signInAsClient(id, options),
    signOut: async (id) => (await load()).signOut(id),
  };
}
