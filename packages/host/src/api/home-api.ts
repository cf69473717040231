import type { SettingValue } from '@plugyard/core';
import { describeFields, type FieldView } from '@plugyard/settings-migrate';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import { HOST_CONFIG, savedHostConfig, writeHostConfig } from '../settings/host-config.js';
import type { Providers, ProviderStatus } from '../settings/providers.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import type { Preferences } from '../store/preferences.js';

export interface ProvidersApi {
  list(): Promise<ProviderStatus[]>;
  /** `id` is `openai` or `grok`. `notice` says where the key that seals it is kept, if this is the first secret. */
  set(id: string, access: { apiKey: string; baseUrl?: string }): Promise<ProviderStatus & { notice?: string }>;
  remove(id: string): Promise<ProviderStatus>;
}

/** The settings of the whole home. */
export interface ConfigApi {
  list(): Promise<FieldView[]>;
  /** Empty text goes back to the default. */
  set(key: string, value: SettingValue): Promise<FieldView[]>;
}

interface Deps {
  database: Database;
  preferences: Preferences;
  providers: Providers;
  secrets: Secrets;
  lifecycle: Lifecycle;
}

export function providersApi({ providers, secrets, lifecycle }: Deps): ProvidersApi {
  return {
    list: async () => providers.list(),
    async set(id, access) {
      const status = await providers.set(id, access);
      await lifecycle.syncAll();
      const notice = await secrets.takeKeyNotice();
      return { ...status, ...(notice && { notice }) };
    },
    async remove(id) {
      const status = providers.remove(id);
      await lifecycle.syncAll();
      return status;
    },
  };
}

export function configApi({ database, preferences, lifecycle }: Deps): ConfigApi {
  const list = async (): Promise<FieldView[]> =>
    describeFields({ plugin: { settings: HOST_CONFIG }, saved: savedHostConfig(preferences), secrets: [] });
  return {
    list,
    async set(key, value) {
      database.commit(() => writeHostConfig(preferences, key, value));
      await lifecycle.syncAll();
      return list();
    },
  };
}
