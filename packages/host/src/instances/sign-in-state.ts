import { type ErrorInfo, PlugyardError } from '@plugyard/core';
import { holds, resolveValues } from '@plugyard/settings-migrate';
import type { Instance } from './instance.js';

/** A sign-in is kept among the instance's secrets, under names that no manifest can declare. */
const SESSION_SECRET = 'oauth:session';

export interface SignInState {
  /** It holds tokens, which signing out would remove. */
  signedIn: boolean;
}

/** Found without the key. Undefined for an instance that has no sign-in. */
export function signInStateOf(instance: Instance): SignInState | undefined {
  const { plugin, package: installed, sealed } = instance;
  if (plugin.oauth) return { signedIn: Object.values(plugin.oauth.stores).some((key) => hasSecret(instance, key)) };
  return installed.traits.address === undefined ? undefined : { signedIn: sealed.has(SESSION_SECRET) };
}

/** For a manifest's own sign-in: why the plugin may not run until the owner has signed in. */
export function signInBlocker(instance: Instance): PlugyardError | undefined {
  return instance.plugin.oauth?.required.some((key) => !hasSecret(instance, key)) ? needsSignIn(instance) : undefined;
}

/** The same for its status, which also covers a plugin that could do without. */
export function signInNeed(instance: Instance): ErrorInfo | undefined {
  return signInBlocker(instance) || hasUnusedClient(instance) ? needsSignIn(instance).toJSON() : undefined;
}

function hasUnusedClient(instance: Instance): boolean {
  const { oauth, settings } = instance.plugin;
  const field = settings.fields.find(({ key }) => key === oauth?.clientIdField);
  if (!field || signInStateOf(instance)?.signedIn) return false;
  const values = resolveValues(settings, instance.saved);
  return holds(field.when, values) && (Boolean(values[field.key]) || hasSecret(instance, field.key));
}

export function needsSignIn({ id }: Instance, message = `${id} needs you to sign in.`, hint?: string): PlugyardError {
  return new PlugyardError('NEEDS_SIGN_IN', message, { hint, remedy: { action: 'login', instance: id } });
}

/** The name under which a secret setting is stored. */
export function variableOf({ plugin }: Instance, key: string): string {
  return plugin.settings.fields.find((field) => field.key === key)?.variable ?? key;
}

function hasSecret(instance: Instance, key: string): boolean {
  return instance.sealed.has(variableOf(instance, key));
}
