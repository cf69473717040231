import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { escapeNumbersInText, type ProviderId } from '@plugyard/core';
import { type LanguageModel, type LanguageModelMiddleware, wrapLanguageModel } from 'ai';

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
  const model = createOpenAICompatible({ name: id, baseURL: baseUrl, apiKey }).chatModel(modelName(provider));
  return wrapLanguageModel({ model, middleware: EXACT_ARGUMENTS });
}

/** The SDK parses a tool call's arguments with `JSON.parse`. Pass what it gives to `restoreNumbers`. */
const EXACT_ARGUMENTS: LanguageModelMiddleware = {
  specificationVersion: 'v3',
  async wrapStream({ doStream }) {
    const { stream, ...rest } = await doStream();
    const escaping = new TransformStream({
      transform(part, controller) {
        controller.enqueue(part.type === 'tool-call' ? { ...part, input: escapeNumbersInText(part.input) } : part);
      },
    });
    return { ...rest, stream: stream.pipeThrough(escaping) };
  },
};
