import { type Caller, failure, type ToolFailure, type ToolResult, type ToolSuccess, truncate } from '@plugyard/core';
import type { Masker } from '@plugyard/secrets-store';
import { describeMasking, maskError, type Masks } from '../settings/masks.js';
import { withWhole } from './redact-whole.js';

/** An agent gets this much of a result's text. The owner gets all of it, and `data` and `content` are never cut. */
export const MAX_AGENT_TEXT_LENGTH = 100_000;
export const MAX_ERROR_LENGTH = 8000;

export interface Redacted {
  /** For the caller. */
  shown: ToolResult;
  /** For the call log. */
  logged: ToolResult;
}

export interface Redaction {
  masks: Masks;
  role: Caller['role'];
  /** Set for a workflow, which gets the data unmasked. The secrets in the data are added to these, for what it shows. */
  workflowMasks: Masks | undefined;
  /** The names that the plugin gave its artifacts, which are in the result already masked. */
  fileNames: readonly string[];
  /** Takes more out of an error's message, once that is masked. */
  screen: ((message: string) => string) | undefined;
}

/** Masks first and cuts after. */
export function redact(result: ToolResult, redaction: Redaction): Redacted {
  try {
    const { shown, logged } = result.ok ? redactSuccess(result, redaction) : redactFailure(result, redaction);
    return { shown: withWhole(shown, result, redaction.masks, textIfCut(result, redaction)), logged };
  } catch {
    const tooDeep = failure('REPLY_INVALID', 'The result is nested too deeply to be checked for secrets.');
    return { shown: tooDeep, logged: tooDeep };
  }
}

/** A script's error is screened, and may not be shown whole. */
function textIfCut(result: ToolResult, { role, screen }: Redaction): string | undefined {
  if (result.ok) return role !== 'owner' && result.text.length > MAX_AGENT_TEXT_LENGTH ? result.text : undefined;
  const { code, message } = result.error;
  return code === 'TOOL_FAILED' && !screen && message.length > MAX_ERROR_LENGTH ? message : undefined;
}

function redactFailure({ error }: ToolFailure, { masks, screen = (text) => text }: Redaction): Redacted {
  const logged = maskError(error, masks.log);
  const { message, hint, ...rest } = maskError(error, masks.message);
  const { masked } = describeMasking(masks.foundIn(error.message, 'message'));
  const hints = [hint, masked?.message].filter(Boolean).join(' ');
  return {
    shown: {
      ok: false,
      error: {
        ...(masked?.remedy && { remedy: masked.remedy }),
        ...rest,
        message: truncate(screen(message), MAX_ERROR_LENGTH),
        ...(hints && { hint: hints }),
      },
    },
    logged: { ok: false, error: { ...logged, message: screen(logged.message) } },
  };
}

function redactSuccess(given: ToolSuccess, { masks, role, workflowMasks, fileNames }: Redaction): Redacted {
  const result = given.refusal ? { ...given, refusal: maskError(given.refusal, masks.message) } : given;
  const logged = maskSuccess(result, masks.log);
  // The log's masker finds the most, so a result in which it found nothing is read only once.
  const isClean = logged === result && fileNames.length === 0;
  const found = isClean ? [] : masks.foundIn([result.text, result.data, fileNames], 'data');
  workflowMasks?.add(found);
  const shown =
    workflowMasks || found.length === 0 ? result : { ...maskSuccess(result, masks.data), ...describeMasking(found) };
  const isTooLong = role !== 'owner' && shown.text.length > MAX_AGENT_TEXT_LENGTH;
  return { shown: isTooLong ? { ...shown, text: cutForAgent(shown.text) } : shown, logged };
}

function maskSuccess(result: ToolSuccess, masker: Masker): ToolSuccess {
  const [text, data] = [masker.text(result.text), masker.json(result.data)];
  return text === result.text && data === result.data
    ? result
    : { ...result, text, ...(data !== undefined && { data }) };
}

function cutForAgent(text: string): string {
  const kept = truncate(text, MAX_AGENT_TEXT_LENGTH + 1).slice(0, -1);
  return `${kept}\n[${text.length - kept.length} more characters were left out.]`;
}
