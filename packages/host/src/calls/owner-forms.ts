import { type Caller, isJsonObject, type JsonObject, type Question } from '@plugyard/core';
import type { Questions } from '../questions/questions.js';

const OWNER_TIMEOUT_MS = 5 * 60_000;

/** The owner is asked only for the fields that they fill in, so the others get their defaults. */
export const OWNER_MODES = { form: { applyDefaults: true }, url: {} };

/** Puts a server's elicitation to the owner. If nobody answers, the server hears that it was cancelled. */
export async function elicitFromOwner(
  questions: Questions,
  { instance, caller, params }: { instance: string; caller: Caller; params: JsonObject },
  signal: AbortSignal,
): Promise<JsonObject> {
  const question = toQuestion(instance, params);
  const answer = question && (await questions.ask(question, { caller, signal, timeoutMs: OWNER_TIMEOUT_MS }));
  return { action: 'cancel', ...answer };
}

function toQuestion(instance: string, { mode, message, url, requestedSchema }: JsonObject): Question | undefined {
  if (typeof message !== 'string') return undefined;
  if (mode !== 'url')
    return { kind: 'form', instance, message, schema: isJsonObject(requestedSchema) ? requestedSchema : {} };
  // It is shown as a link, and no other scheme is safe to open.
  return typeof url === 'string' && /^https?:\/\//i.test(url) ? { kind: 'url', instance, message, url } : undefined;
}
