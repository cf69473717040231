import { type Caller, failure, type ToolResult, truncate } from '@plugyard/core';
import type { Masker } from '@plugyard/secrets-store';

/** An agent gets this much of a result's text. The owner gets all of it, and `data` is never cut. */
export const MAX_AGENT_TEXT_LENGTH = 100_000;
const MAX_ERROR_LENGTH = 8000;

/** Masks first and cuts after, since half of a secret would not be recognised. */
export function redact(result: ToolResult, masker: Masker | undefined, caller: Caller): ToolResult {
  if (!result.ok) {
    const error = masker?.json(result.error) ?? result.error;
    return { ok: false, error: { ...error, message: truncate(error.message, MAX_ERROR_LENGTH) } };
  }
  try {
    const text = masker?.text(result.text) ?? result.text;
    const data = masker ? masker.json(result.data) : result.data;
    const shown = caller.role === 'owner' ? text : cutForAgent(text);
    return shown === result.text && data === result.data
      ? result
      : { ...result, text: shown, ...(data !== undefined && { data }) };
  } catch {
    return failure('REPLY_INVALID', 'The result is nested too deeply to be checked for secrets.');
  }
}

function cutForAgent(text: string): string {
  if (text.length <= MAX_AGENT_TEXT_LENGTH) return text;
  const kept = truncate(text, MAX_AGENT_TEXT_LENGTH + 1).slice(0, -1);
  return `${kept}\n[${text.length - kept.length} more characters were left out.]`;
}
