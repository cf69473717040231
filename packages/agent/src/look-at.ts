import type { ModelAnswer, ToolImage } from '@plugyard/core';
import { generateText } from 'ai';
import { languageModel, modelName, type Provider } from './provider.js';

const TIMEOUT_MS = 60_000;

export async function lookAt(
  providers: Provider[],
  { prompt, image }: { prompt: string; image: ToolImage },
  signal: AbortSignal,
): Promise<ModelAnswer | null> {
  const picture = { type: 'image', image: Buffer.from(image.data, 'base64'), mediaType: image.mimeType } as const;
  for (const provider of providers) {
    try {
      const { text } = await generateText({
        model: languageModel(provider),
        messages: [{ role: 'user', content: [{ type: 'text', text: prompt }, picture] }],
        abortSignal: signal,
        timeout: TIMEOUT_MS,
        maxRetries: 0,
      });
      if (text) return { text, provider: provider.id, model: modelName(provider) };
    } catch {
      // The caller is a plugin, which must learn nothing about the owner's accounts.
      signal.throwIfAborted();
    }
  }
  return null;
}
