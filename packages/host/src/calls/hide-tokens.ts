import { type JsonObject, startOfJson } from '@plugyard/core';
import { MASK } from '@plugyard/secrets-store';

/** The characters that bearer tokens are made of. A full stop counts only between two of the others. */
const CANDIDATE = /[\w~+/-]+(?:\.[\w~+/-]+)*=*/g;
const SHORTEST_TOKEN = 8;
/** Each candidate is searched for, so only this much of a large input is read. */
const SEARCHED_INPUT_LENGTH = 100_000;
const UNBROKEN = /[a-z\d]{16,}/gi;
const SHORT_WORDS = /^[a-z./_-]{0,15}$/i;
const NUMBERS = /^(?:\d{1,15}(?:[./-]+|$))+$/;
const UNIT = /(?<=\d)(?:[kmgt]?i?b|m?s|x)(?![a-z])|\/s$/gi;
const PATH_OR_FILE_NAME = /^\/|\.[a-z][a-z\d]{1,3}$/;
const NAME_BREAK = /[._]+|(?<=[a-z])(?=[A-Z])/;
const NAME_PART = /^[a-z]{0,15}\d{0,2}$/i;

/**
 * Masks whatever in `text` could be a token that the host has not been handed. Words, quantities, paths, file names,
 * names from code and what the call's own input holds are left.
 */
export function hidePossibleTokens(text: string, input: JsonObject): string {
  const known = startOfJson(input, SEARCHED_INPUT_LENGTH).slice(0, SEARCHED_INPUT_LENGTH);
  return text.replace(CANDIDATE, (word) => {
    if (word.length < SHORTEST_TOKEN) return word;
    const isReadable = SHORT_WORDS.test(word) || NUMBERS.test(word.replace(UNIT, '')) || isNameFromCode(word);
    if (isReadable || known.includes(word)) return word;
    return PATH_OR_FILE_NAME.test(word) ? word.replace(UNBROKEN, MASK) : MASK;
  });
}

/** Such as `urllib3.ReadTimeoutError`. Random letters change their case far more often. */
function isNameFromCode(word: string): boolean {
  const parts = word.split(NAME_BREAK);
  return word.length >= parts.length * 4 && parts.every((part) => NAME_PART.test(part));
}
