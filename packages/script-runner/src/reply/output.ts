import type { Readable } from 'node:stream';
import {
  failure,
  isJsonObject,
  type Json,
  type JsonObject,
  LineSplitter,
  PlugyardError,
  type Progress,
  type ToolFailure,
  truncate,
  tryParseJson,
  withoutExactNumbers,
} from '@plugyard/core';
import { parseOutput } from './parse-output.js';

/** The script's answer in what it has printed so far. Throws a `PlugyardError` that says why there is none. */
export type Output = () => Json;

const MAX_CHARACTERS = 1_000_000;
const MAX_BYTES_PER_CHARACTER = 4;
const LINE_ENDING_LENGTH = '\r\n'.length;
const MAX_PROGRESS_MESSAGE_LENGTH = 200;
const PEEK_AFTER_MS = 25;
const TOO_LONG = failure(
  'LIMIT_EXCEEDED',
  'The script printed more than 1,000,000 characters as its answer.',
  'Write large results to a file in MOSAEL_PLUGIN_OUTPUT_DIR, and hand it over as "artifact".',
);

export interface OutputListener {
  /** Gets an answer while the script may still be running. The same one may come again. */
  onAnswer: (answer: JsonObject) => void;
  onProgress: (progress: Progress) => void;
  /** Fires as soon as an output that is one value is past the limit. */
  onTooLong: (failure: ToolFailure) => void;
}

/** All of stdout is one JSON value. */
export function readWhole(stdout: Readable, { onAnswer, onTooLong }: OutputListener): Output {
  let text = '';
  let characters = 0;
  // Most scripts end right after they answer, and their output is then parsed only once.
  let peekTimer: NodeJS.Timeout | undefined;
  const peek = (): void => {
    peekTimer = undefined;
    const answer = text.includes('"state"') && tryParseJson(text.trim()) && parseOutput(text.trim());
    if (isJsonObject(answer)) onAnswer(answer);
  };
  stdout.once('close', () => clearTimeout(peekTimer));
  stdout.setEncoding('utf8').on('data', (chunk: string) => {
    characters += countCharacters(chunk);
    if (characters <= MAX_CHARACTERS + LINE_ENDING_LENGTH) text += chunk;
    else onTooLong(TOO_LONG);
    peekTimer ??= setTimeout(peek, PEEK_AFTER_MS);
  });
  return () => parseOutput(text.trim());
}

/** Each line is a progress event, an answer (the last one counts), or something to skip. */
export function readStreamed(stdout: Readable, { onAnswer, onProgress }: OutputListener): Output {
  let answer: JsonObject | undefined;
  let whyNone: unknown = new PlugyardError('REPLY_INVALID', 'The script printed no line with "ok".', {
    hint: 'A "stream" tool prints one JSON object on each line, and last {"ok": true, "output": {…}}.',
  });
  const onOverflow = (): void => {
    whyNone = PlugyardError.from(TOO_LONG.error);
  };
  const onLine = (line: string): void => {
    if (countCharacters(line) > MAX_CHARACTERS) return onOverflow();
    try {
      const message = line.includes('{') ? parseOutput(line.trim()) : null;
      if (!isJsonObject(message)) return;
      if (message.event === 'progress') onProgress(toProgress(withoutExactNumbers(message)));
      else if ('ok' in message && !('event' in message)) {
        answer = message;
        onAnswer(message);
      }
    } catch (error) {
      if (/["']ok["']/.test(line)) whyNone = error;
    }
  };
  const lines = new LineSplitter({ maxBytes: MAX_CHARACTERS * MAX_BYTES_PER_CHARACTER, onLine, onOverflow });
  stdout.on('data', (chunk: Buffer) => lines.push(chunk)).once('end', () => lines.end());
  return () => {
    if (!answer) throw whyNone;
    return answer;
  };
}

function toProgress({ progress, message }: JsonObject): Progress {
  return {
    ...(typeof progress === 'number' && { fraction: Math.min(Math.max(progress, 0), 1) }),
    ...(typeof message === 'string' && { message: truncate(message, MAX_PROGRESS_MESSAGE_LENGTH) }),
  };
}

/** As Python counts them: an emoji is one. */
export function countCharacters(text: string): number {
  return text.length - (text.match(/[\uD800-\uDBFF]/g)?.length ?? 0);
}
