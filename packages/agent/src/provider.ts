import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { ProviderId } from '@plugyard/core';
import type { LanguageModel } from 'ai';

const DEFAULT_MODELS: Record<ProviderId, string> = { openai: 'gpt-5.4-mini', grok: 'grok-4.3' };

/** A server with the Chat Completions API. Any compatible one, such as Ollama, counts as `openai`. */
export interface Provider {
  id: ProviderId;
  baseUrl: string;
  apiKey: string;
  /** In place of the provider's default. */
  model?: string;
  /** In place of the default model for voice notes. */
  transcriptionModel?: string;
}

export function modelName({ id, model }: Provider): string {
  return model || DEFAULT_MODELS[id];
}

export function languageModel(provider: Provider): LanguageModel {
  const { id, baseUrl, apiKey } = provider;
  return createOpenAICompatible({ name: id, baseURL: baseUrl, apiKey }).chatModel(modelName(provider));
}
