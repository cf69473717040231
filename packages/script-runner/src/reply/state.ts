import { asText, isJsonObject, type Json, PlugyardError, type Reply, truncate, tryOr } from '@plugyard/core';
import { countCharacters } from './output.js';

const MAX_VALUE_CHARACTERS = 8192;

/** All of `state` as text, or none of it. Its errors name keys and never values. */
export function readState(state: Json | undefined): Pick<Reply, 'state'> {
  if (state === undefined || state === null) return {};
  if (!isJsonObject(state)) {
    throw new PlugyardError('REPLY_INVALID', 'The "state" of the script\'s answer must be an object.', {
      hint: 'Give each value under a declared key, as in {"state": {"MY_TOKEN": "…"}}.',
    });
  }
  const entries = Object.entries(state).map(([key, value]) => [key, checked(key, asText(value))]);
  return entries.length > 0 ? { state: Object.fromEntries(entries) } : {};
}

/** Like `readState`, but a malformed `state` counts as none. */
export function readWellFormedState(state: Json | undefined): Pick<Reply, 'state'> {
  return tryOr({}, () => readState(state));
}

function checked(key: string, value: string): string {
  const subject = `The state "${truncate(key, 64)}"`;
  const hint = 'No state was saved. Keep such data in a file in MOSAEL_PLUGIN_DATA_DIR.';
  if (countCharacters(value) > MAX_VALUE_CHARACTERS) {
    throw new PlugyardError('LIMIT_EXCEEDED', `${subject} has more than ${MAX_VALUE_CHARACTERS} characters.`, { hint });
  }
  // Once saved, it would keep every later call from starting.
  if (value.includes('\0')) {
    throw new PlugyardError('REPLY_INVALID', `${subject} holds a NUL, which no variable can carry.`, { hint });
  }
  return value;
}
