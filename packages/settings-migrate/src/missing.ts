import type { ProviderId, SettingField } from '@plugyard/core';
import { isFilled, type SettingsContext, valuesOf } from './context.js';
import { holds } from './values.js';

const PROVIDER_NAMES: Record<ProviderId, string> = { openai: 'OpenAI', grok: 'Grok' };

/** Something that a plugin needs, apart from its settings, and that the owner has not supplied. */
export interface MissingRequirement {
  /** `provider:ID` or `secret:NAME`, as manifests spell it. */
  key: string;
  kind: 'provider' | 'secret';
  name: string;
  /** What to tell the owner. It names no command, since that differs between terminal, chat and page. */
  message: string;
}

/** The required settings that apply and have no value. */
export function missingFields(context: SettingsContext): SettingField[] {
  const values = valuesOf(context);
  return context.plugin.settings.fields.filter(
    (field) => field.required && holds(field.when, values) && !isFilled(field, values, context.secrets),
  );
}

/** The providers that the present settings need, the optional secrets, and the secrets that no setting asks for. */
export function missingRequirements(context: SettingsContext): MissingRequirement[] {
  const { name: pluginName, permissions, settings } = context.plugin;
  const values = valuesOf(context);
  const isUnset = (name: string): boolean => !context.secrets.includes(name);

  const providers = permissions.providers
    .filter(({ id, when }) => !context.providers.includes(id) && holds(when, values))
    .map(({ id, unlocks, alternative }) => {
      const advice = `Set up the ${PROVIDER_NAMES[id]} provider${toTurnOn(unlocks)}.`;
      return requirement('provider', id, alternative ? `${advice} ${alternative}` : advice);
    });
  const optional = Object.entries(permissions.optionalSecrets)
    .filter(([name]) => isUnset(name))
    .map(([name, unlocks]) => requirement('secret', name, `Set the optional secret ${name}${toTurnOn(unlocks)}.`));
  const neverAsked = permissions.secrets
    .filter((name) => isUnset(name) && !Object.hasOwn(permissions.optionalSecrets, name))
    .filter((name) => !settings.fields.some(({ variable }) => variable === name))
    .map((name) => requirement('secret', name, `${pluginName} uses the secret ${name}, which is not set.`));
  return [...providers, ...optional, ...neverAsked];
}

/** Evaluates a key of `readyUnless` or `setupWhenMissing`. */
export function isMissing(key: string, context: SettingsContext): boolean {
  const unsetSecrets = context.plugin.permissions.secrets.filter((name) => !context.secrets.includes(name));
  return (
    unsetSecrets.some((name) => key === `secret:${name}`) ||
    missingRequirements(context).some((missing) => missing.key === key)
  );
}

function requirement(kind: MissingRequirement['kind'], name: string, message: string): MissingRequirement {
  return { key: `${kind}:${name}`, kind, name, message };
}

function toTurnOn(feature: string): string {
  return feature && ` to turn on "${feature.replace(/\.$/, '')}"`;
}
