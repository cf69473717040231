import { PlugyardError } from '@plugyard/core';
import { exportKey, type KeyStatus, keyStatus, moveKey } from '@plugyard/secrets-store';
import type { Instance } from '../instances/instance.js';
import type { Parts } from '../parts.js';
import { declaredSecrets } from './secrets.js';
import type { Saved, SettingsApi } from './settings-api.js';

export interface SecretStatus {
  instance: string;
  name: string;
  source: 'saved' | 'dotenv' | 'none';
}

/** Nothing here gives a secret's value back. */
export interface SecretsApi {
  /** The declared secrets of every instance, or of one. */
  list(id?: string): Promise<SecretStatus[]>;
  set(id: string, name: string, value: string): Promise<Saved>;
  remove(id: string, name: string): Promise<Saved>;
  keyStatus(): Promise<KeyStatus>;
  moveKey(to: 'file' | 'keyring'): Promise<KeyStatus>;
  /** The key that seals all secrets, for a backup or for `PLUGYARD_SECRETS_KEY`. */
  exportKey(): Promise<string>;
}

export function secretsApi({ registry, secrets }: Parts, settings: SettingsApi): SecretsApi {
  async function statusesOf(instance: Instance): Promise<SecretStatus[]> {
    const saved = secrets.names(instance.id);
    const fromDotenv = await secrets.fromDotenv(instance);
    return declaredSecrets(instance).map((name) => {
      const fallback = Object.hasOwn(fromDotenv, name) ? 'dotenv' : 'none';
      return { instance: instance.id, name, source: saved.includes(name) ? 'saved' : fallback };
    });
  }

  /** Unlike `settings.set`, this never puts what the owner takes for a secret into a plain setting. */
  async function set(id: string, name: string, value: string): Promise<Saved> {
    const declared = declaredSecrets(registry.get(id));
    const match =
      declared.find((known) => known === name) ?? declared.find((known) => known.toLowerCase() === name.toLowerCase());
    if (match) return settings.set(id, match, value);
    throw new PlugyardError('NOT_FOUND', `${id} declares no secret of that name.`, {
      hint: declared.length > 0 ? `It declares ${declared.join(', ')}.` : 'It declares none.',
    });
  }

  return {
    list: async (id) =>
      (await Promise.all((id === undefined ? registry.all() : [registry.get(id)]).map(statusesOf))).flat(),
    set,
    remove: (id, name) => set(id, name, ''),
    keyStatus: () => keyStatus(secrets.keyOptions),
    async moveKey(to) {
      await moveKey(to, secrets.keyOptions);
      return keyStatus(secrets.keyOptions);
    },
    exportKey: () => exportKey(secrets.keyOptions),
  };
}
