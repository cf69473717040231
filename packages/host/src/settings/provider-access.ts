import type { ProviderId } from '@plugyard/core';
import type { Environment } from '../store/home.js';
import type { Preferences } from '../store/preferences.js';
import { readHostConfig } from './host-config.js';
import type { Providers } from './providers.js';

/** All that it takes to use a provider. It holds the key, so it is for the program's own agent and no caller's. */
export interface ProviderAccess {
  id: ProviderId;
  baseUrl: string;
  apiKey: string;
  /** The owner's choice, which only the first provider has. */
  model?: string;
  /** The owner's choice for voice notes. */
  transcriptionModel?: string;
}

interface Deps {
  providers: Providers;
  preferences: Preferences;
  env: Environment;
}

/** The providers that are set up, with the one that serves the chosen model first. */
export async function providerAccess({ providers, preferences, env }: Deps): Promise<ProviderAccess[]> {
  const { model: savedModel, transcriptionModel } = readHostConfig(preferences);
  const model = env.PLUGYARD_MODEL || savedModel;
  const all: ProviderAccess[] = [];
  for (const { id, baseUrl, source } of providers.list()) {
    const apiKey = source !== 'none' && (await providers.apiKey(id));
    if (apiKey) all.push({ id, baseUrl, apiKey, ...(transcriptionModel && { transcriptionModel }) });
  }
  const first = all.find(({ id }) => id === 'grok' && model?.startsWith('grok')) ?? all[0];
  return first ? [{ ...first, ...(model && { model }) }, ...all.filter((other) => other !== first)] : [];
}
