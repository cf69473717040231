import {
  asText,
  failure,
  isJsonObject,
  type Json,
  type JsonObject,
  PlugyardError,
  type ProcessExit,
  type Reply,
  success,
  toErrorInfo,
  type ToolFailure,
  truncate,
  tryOr,
} from '@plugyard/core';
import { takeArtifacts } from './artifacts.js';
import type { Output } from './output.js';
import { readState, readWellFormedState } from './state.js';

export interface FinishedRun {
  tool: string;
  exit: ProcessExit;
  locale: string;
  outputDir: string;
  isStreaming: boolean;
}

const MAX_ERROR_LENGTH = 10_000;
const SHAPE = 'Print {"ok": true, "output": {…}} or {"ok": false, "error": "…"}.';

/** The reply of a script that ended by itself. */
export function toReply(output: Output, run: FinishedRun): Reply {
  const hasCrashed = run.exit.code !== 0;
  const answer = answerIn(output);
  // A streamed answer counts even if the exit code is not 0.
  if (hasCrashed && !(run.isStreaming && answer)) {
    const said = answer?.error ? ` It said: ${errorText(answer, run.locale)}` : '';
    return failKeepingState(
      failure('SCRIPT_CRASHED', `The script for ${run.tool} ${run.exit.description}.${said}`),
      output,
    );
  }
  try {
    return fromAnswer(answer ?? output(), run);
  } catch (error) {
    return failKeepingState({ ok: false, error: toErrorInfo(error, 'REPLY_INVALID') }, output);
  }
}

/** A script that failed may already have spent a single-use token, so a well-formed `state` is kept all the same. */
export function failKeepingState(result: ToolFailure, output: Output): Reply {
  const { state, reauthorize } = answerIn(output) ?? {};
  return { result, ...readWellFormedState(state), ...(reauthorize === true && { reauthorize }) };
}

function fromAnswer(answer: Json, { locale, outputDir }: FinishedRun): Reply {
  if (!isJsonObject(answer) || answer.ok === undefined) {
    throw new PlugyardError('REPLY_INVALID', 'The script\'s answer is not an object with "ok".', { hint: SHAPE });
  }
  if (!answer.ok) throw new PlugyardError('TOOL_FAILED', errorText(answer, locale));
  if (!isJsonObject(answer.output)) {
    throw new PlugyardError('REPLY_INVALID', 'The "output" of the script\'s answer must be an object.', {
      hint: 'Wrap a list or a single value, as in {"ok": true, "output": {"items": […]}}.',
    });
  }
  const state = readState(answer.state);
  const { data, artifacts } = takeArtifacts(answer.output, outputDir);
  return { result: success(data), ...(artifacts.length > 0 && { artifacts }), ...state };
}

function answerIn(output: Output): JsonObject | undefined {
  const answer = tryOr(undefined, output);
  return isJsonObject(answer) ? answer : undefined;
}

function errorText({ error }: JsonObject, locale: string): string {
  const text = asText(inLanguage(error ?? null, locale)).trim();
  return truncate(text, MAX_ERROR_LENGTH) || 'The tool failed and gave no reason.';
}

/** Picks from a map such as `{"en": "…", "zh-CN": "…"}`. Any other value is returned as it is. */
function inLanguage(error: Json, locale: string): Json {
  if (!isJsonObject(error)) return error;
  const tags = Object.keys(error);
  if (!tags.every((tag) => /^[a-z]{2}([-_]\w+)*$/i.test(tag))) return error;
  const sameLanguage = (wanted: string): string | undefined => tags.find((tag) => wanted.startsWith(tag.slice(0, 2)));
  const chosen = tags.includes(locale) ? locale : (sameLanguage(locale) ?? sameLanguage('en') ?? tags[0]);
  return error[chosen ?? ''] ?? null;
}
