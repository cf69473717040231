import { randomUUID } from 'node:crypto';
import { copyJson, type Json, tryOr, tryParseJson } from '@plugyard/core';

/** Shorter text costs little to parse. */
const MIN_LENGTH = 1_000_000;
/** In valid JSON, this can only be the end of a key and the start of its string. */
const DATA_OPENS = 'data":"';
/** It never leaves the process, so no server can send it. */
const PLACEHOLDER = randomUUID();

/**
 * `tryParseJson`, for a message that may hold images or audio. Their base64 is taken straight from the bytes, and a
 * placeholder is parsed in its place, which spares scanning and copying their megabytes.
 */
export function parseMediaJson(bytes: Buffer): Json | undefined {
  const taken = new Map<unknown, string>();
  let [rest, restFrom] = ['', 0];
  for (let end = 0; bytes.length - end > MIN_LENGTH; ) {
    const start = bytes.indexOf(DATA_OPENS, end) + DATA_OPENS.length;
    end = start < DATA_OPENS.length ? -1 : bytes.indexOf('"', start);
    if (end === -1) break;
    const data = bytes.subarray(start, end);
    if (data.length < MIN_LENGTH || data.includes('\\')) continue;
    const placeholder = PLACEHOLDER + start;
    taken.set(placeholder, data.toString());
    rest += bytes.toString('utf8', restFrom, start) + placeholder;
    restFrom = end;
  }
  const value = tryParseJson((rest + bytes.toString('utf8', restFrom)).trim());
  // The copy fails for a message that is nested deeper than the stack goes.
  return taken.size === 0 ? value : tryOr(undefined, () => copyJson(value, (leaf) => taken.get(leaf) ?? leaf));
}
