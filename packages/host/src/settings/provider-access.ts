import type { ProviderId } from '@plugyard/core';
import type { Parts } from '../parts.js';
import { readHostConfig } from './host-config.js';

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

/** The providers that are set up, with the one that serves the chosen model first. */
export async function providerAccess({ providers, context }: Parts): Promise<ProviderAccess[]> {
  const { model: savedModel, transcriptionModel } = readHostConfig(context.preferences);
  const model = context.env.PLUGYARD_MODEL || savedModel;
  const all: ProviderAccess[] = [];
  for (const { id, baseUrl, source } of providers.list()) {
    const apiKey = source !== 'none' && (await providers.apiKey(id));
    if (apiKey) all.push({ id, baseUrl, apiKey, ...(transcriptionModel && { transcriptionModel }) });
  }
  const first = all.find(({ id }) => id === 'grok' && model?.startsWith('grok')) ?? all[0];
  return first ? [{ ...first, ...(model && { model }) }, ...all.filter((other) => other !== first)] : [];
}
