import { whyUnfit } from '@plugyard/bound-keys/placeholder';
import { PlugyardError } from '@plugyard/core';
import { exportKey, type KeyStatus, keyStatus, moveKey } from '@plugyard/secrets-store';
import { keyNames, parseBoundHosts, removeBinding, saveBinding } from '../instances/bindings.js';
import type { Configurations } from '../instances/configuration.js';
import type { Instance } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import { whyNotBindable } from '../lifecycle/bindable.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import { declaredSecrets, type Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import { describeKeys, type KeyAccess, type KeysDeps } from '../views/keys.js';
import { blankSecret, type Saved, type SettingsApi } from './settings-api.js';

export interface SecretStatus {
  instance: string;
  name: string;
  source: 'saved' | 'dotenv' | 'none';
  /** Whether its value is taken out of results and logs. */
  masked: boolean;
  /** Present if the plugin has only a placeholder: the hosts whose requests get the key. */
  boundTo?: string[];
}

/** Nothing here gives a secret's value back. */
export interface SecretsApi {
  /** The declared secrets of every instance, or of one. */
  list(id?: string): Promise<SecretStatus[]>;
  set(id: string, name: string, value: string): Promise<Saved>;
  remove(id: string, name: string): Promise<Saved>;
  /** For a credential that is no secret, such as a user name. It stays sealed either way. */
  setMasked(id: string, name: string, masked: boolean): Promise<SecretStatus>;
  /**
   * Gives the plugin a placeholder in place of one of its secrets or of a provider's key. The host adds the key to its
   * requests to `hosts`, which replace any earlier ones. The key need not have a value yet.
   */
  bind(id: string, name: string, hosts: string[]): Promise<KeyAccess>;
  /** Lets the plugin read the key again. */
  unbind(id: string, name: string): Promise<KeyAccess>;
  keyStatus(): Promise<KeyStatus>;
  moveKey(to: 'file' | 'keyring'): Promise<KeyStatus>;
  /** The key that seals all secrets, for a backup or for `PLUGYARD_SECRETS_KEY`. */
  exportKey(): Promise<string>;
}

interface Deps extends KeysDeps {
  database: Database;
  configurations: Configurations;
  registry: Registry;
  secrets: Secrets;
  lifecycle: Lifecycle;
}

export function secretsApi(deps: Deps, settings: SettingsApi): SecretsApi {
  const { database, registry, configurations, secrets, lifecycle, confinement } = deps;

  async function statusOf(instance: Instance, name: string): Promise<SecretStatus> {
    const fallback = Object.hasOwn(await secrets.fromDotenv(instance), name) ? 'dotenv' : 'none';
    const source = secrets.names(instance.id).includes(name) ? 'saved' : fallback;
    const masked = !secrets.unmasked(instance).includes(name);
    const binding = instance.bindings.find((bound) => bound.name === name);
    return { instance: instance.id, name, source, masked, ...(binding && { boundTo: [...binding.hosts] }) };
  }

  async function afterChange(id: string, name: string): Promise<KeyAccess> {
    await lifecycle.sync(id);
    const instance = registry.get(id);
    const keys = await describeKeys(deps, instance, await configurations.setupOf(instance));
    return keys.find((key) => key.name === name) ?? { name, isSet: instance.sealed.has(name) };
  }

  return {
    list: async (id) =>
      Promise.all(
        (id === undefined ? registry.all() : [registry.get(id)]).flatMap((instance) =>
          declaredSecrets(instance).map((name) => statusOf(instance, name)),
        ),
      ),
    // Unlike `settings.set`, this never puts a secret into a plain setting, and never takes empty text for "clear".
    async set(id, name, value) {
      const secret = findSecret(registry.get(id), name);
      if (value === '') throw blankSecret(secret);
      return settings.set(id, secret, value);
    },
    remove: async (id, name) => settings.set(id, findSecret(registry.get(id), name), ''),
    async setMasked(id, name, masked) {
      const instance = registry.get(id);
      const secret = findSecret(instance, name);
      secrets.setMasked(instance.id, secret, masked);
      await lifecycle.sync(instance.id);
      return statusOf(instance, secret);
    },
    async bind(id, typedName, typedHosts) {
      const instance = registry.get(id);
      const name = findSecret(instance, typedName, keyNames(instance.plugin));
      const hosts = parseBoundHosts(typedHosts);
      const refused = (why: string): string => `${name} of ${instance.id} cannot be bound: ${why}.`;
      const reason = await whyNotBindable(instance, confinement);
      if (reason) throw PlugyardError.from({ ...reason, message: refused(reason.message) });
      const value = (await configurations.of(instance)).secrets[name];
      const flaw = value && whyUnfit(value);
      if (flaw)
        throw new PlugyardError('SETTING_INVALID', refused(flaw), {
          hint: 'Bind only keys that are sent as they are.',
        });
      saveBinding(database, instance.id, { name, hosts });
      return afterChange(instance.id, name);
    },
    async unbind(id, typedName) {
      const instance = registry.get(id);
      const name = findSecret(instance, typedName, keyNames(instance.plugin));
      removeBinding(database, instance.id, name);
      return afterChange(instance.id, name);
    },
    keyStatus: () => keyStatus(secrets.keyOptions),
    async moveKey(to) {
      await moveKey(to, secrets.keyOptions);
      return keyStatus(secrets.keyOptions);
    },
    exportKey: () => exportKey(secrets.keyOptions),
  };
}

function findSecret(instance: Instance, name: string, declared = declaredSecrets(instance)): string {
  const match =
    declared.find((known) => known === name) ?? declared.find((known) => known.toLowerCase() === name.toLowerCase());
  if (match) return match;
  throw new PlugyardError('NOT_FOUND', `${instance.id} declares no secret of that name.`, {
    hint: declared.length > 0 ? `It declares ${declared.join(', ')}.` : 'It declares none.',
  });
}
