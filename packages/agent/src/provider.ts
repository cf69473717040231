import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { escapeNumbersInText, type ProviderId } from '@plugyard/core';
import { type LanguageModel, type LanguageModelMiddleware, wrapLanguageModel } from 'ai';
import { REASONING_DETAILS } from './reasoning-details.js';

const DEFAULT_MODELS: Record<ProviderId, string> = { openai: 'gpt-5.4-mini', grok: 'grok-4.3' };

/** OpenAI, or a server with the Chat Completions API. Any compatible one, such as Ollama, counts as `openai`. */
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

export function isOpenAi({ baseUrl }: Provider): boolean {
  return /(^|\.)api\.openai\.com$/.test(URL.parse(baseUrl)?.hostname ?? '');
}

/** OpenAI's newer models take tools only through its Responses API. Other servers have Chat Completions. */
export function languageModel(provider: Provider, usesResponses = isOpenAi(provider)): LanguageModel {
  const settings = { baseURL: provider.baseUrl, apiKey: provider.apiKey };
  if (usesResponses) {
    const model = createOpenAI(settings).responses(modelName(provider));
    return wrapLanguageModel({ model, middleware: [EXACT_ARGUMENTS, LIKE_CHAT_COMPLETIONS] });
  }
  // The SDK stores Gemini's thought signatures under this name, and sends back only those under `google`.
  const server = createOpenAICompatible({ ...settings, name: 'google', metadataExtractor: REASONING_DETAILS });
  return wrapLanguageModel({ model: server.chatModel(modelName(provider)), middleware: EXACT_ARGUMENTS });
}

/** By default the Responses API stores each answer, and takes a schema as strict, which makes every field required. */
const LIKE_CHAT_COMPLETIONS: LanguageModelMiddleware = {
  specificationVersion: 'v3',
  transformParams: async ({ params }) => ({
    ...params,
    providerOptions: { openai: { store: false } },
    tools: params.tools?.map((tool) => ({ ...tool, strict: false })),
  }),
};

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
