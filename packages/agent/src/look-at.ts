import type { ImageQuestion, ModelAnswer } from '@plugyard/core';
import { generateText } from 'ai';
import { languageModel, modelName, type Provider } from './provider.js';
import { withoutThinking } from './think-tags.js';

const TIMEOUT_MS = 60_000;

export async function lookAt(
  providers: Provider[],
  { prompt, image, exclude = [], maxModels }: ImageQuestion,
  signal: AbortSignal,
): Promise<ModelAnswer | null> {
  const picture = { type: 'image', image: Buffer.from(image.data, 'base64'), mediaType: image.mimeType } as const;
  for (const provider of providers.filter(({ id }) => !exclude.includes(id)).slice(0, maxModels)) {
    try {
      const answer = await generateText({
        model: languageModel(provider),
        messages: [{ role: 'user', content: [{ type: 'text', text: prompt }, picture] }],
        abortSignal: signal,
        timeout: TIMEOUT_MS,
        maxRetries: 0,
      });
      const text = withoutThinking(answer.text);
      if (text) return { text, provider: provider.id, model: modelName(provider) };
    } catch {
      // The caller is a plugin, which must learn nothing about the owner's accounts.
      signal.throwIfAborted();
    }
  }
  return null;
}
