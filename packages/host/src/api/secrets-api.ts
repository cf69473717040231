import { PlugyardError } from '@plugyard/core';
import { exportKey, type KeyStatus, keyStatus, moveKey } from '@plugyard/secrets-store';
import type { Instance } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import { declaredSecrets, type Secrets } from '../settings/secrets.js';
import { blankSecret, type Saved, type SettingsApi } from './settings-api.js';

export interface SecretStatus {
  instance: string;
  name: string;
  source: 'saved' | 'dotenv' | 'none';
  /** Whether its value is taken out of results and logs. */
  masked: boolean;
}

/** Nothing here gives a secret's value back. */
export interface SecretsApi {
  /** The declared secrets of every instance, or of one. */
  list(id?: string): Promise<SecretStatus[]>;
  set(id: string, name: string, value: string): Promise<Saved>;
  remove(id: string, name: string): Promise<Saved>;
  /** For a credential that is no secret, such as a user name. It stays sealed either way. */
  setMasked(id: string, name: string, masked: boolean): Promise<SecretStatus>;
  keyStatus(): Promise<KeyStatus>;
  moveKey(to: 'file' | 'keyring'): Promise<KeyStatus>;
  /** The key that seals all secrets, for a backup or for `PLUGYARD_SECRETS_KEY`. */
  exportKey(): Promise<string>;
}

interface Deps {
  registry: Registry;
  secrets: Secrets;
  lifecycle: Lifecycle;
}

export function secretsApi({ registry, secrets, lifecycle }: Deps, settings: SettingsApi): SecretsApi {
  async function statusOf(instance: Instance, name: string): Promise<SecretStatus> {
    const fallback = Object.hasOwn(await secrets.fromDotenv(instance), name) ? 'dotenv' : 'none';
    const source = secrets.names(instance.id).includes(name) ? 'saved' : fallback;
    return { instance: instance.id, name, source, masked: !secrets.unmasked(instance).includes(name) };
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
    keyStatus: () => keyStatus(secrets.keyOptions),
    async moveKey(to) {
      await moveKey(to, secrets.keyOptions);
      return keyStatus(secrets.keyOptions);
    },
    exportKey: () => exportKey(secrets.keyOptions),
  };
}

function findSecret(instance: Instance, name: string): string {
  const declared = declaredSecrets(instance);
  const match =
    declared.find((known) => known === name) ?? declared.find((known) => known.toLowerCase() === name.toLowerCase());
  if (match) return match;
  throw new PlugyardError('NOT_FOUND', `${instance.id} declares no secret of that name.`, {
    hint: declared.length > 0 ? `It declares ${declared.join(', ')}.` : 'It declares none.',
  });
}
