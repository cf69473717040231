import type { MetadataExtractor } from '@ai-sdk/openai-compatible';
import type { ProviderMetadata } from 'ai';

type Detail = Record<string, string | number | null>;
type Chunk = { choices?: { delta?: { reasoning_details?: Detail[] } }[] } | null;

/** The fields of a detail that arrive in pieces. */
const STREAMED = ['text', 'summary'];

/**
 * OpenRouter passes a model's signed reasoning as `reasoning_details`, and needs it back with the tool calls.
 * The SDK adds a message's `openaiCompatible` options to what it sends, so the details are collected under that key.
 */
export const REASONING_DETAILS: MetadataExtractor = {
  extractMetadata: async () => undefined,
  createStreamExtractor() {
    const details: Detail[] = [];
    return {
      processChunk(chunk) {
        for (const piece of (chunk as Chunk)?.choices?.[0]?.delta?.reasoning_details ?? []) addPiece(details, piece);
      },
      buildMetadata: (): ProviderMetadata | undefined =>
        details.length > 0 ? { openaiCompatible: { reasoning_details: details } } : undefined,
    };
  },
};

function addPiece(details: Detail[], piece: Detail): void {
  const last = details.at(-1);
  if (!last || last.type !== piece.type || last.index !== piece.index || 'data' in piece) {
    details.push({ ...piece });
    return;
  }
  for (const [field, value] of Object.entries(piece))
    if (value) last[field] = STREAMED.includes(field) ? `${last[field] ?? ''}${value}` : value;
}
