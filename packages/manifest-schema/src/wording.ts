import { didYouMean } from '@plugyard/core';

const MAX_CANDIDATES = 200;

/** `a, b or c` */
export function anyOf(choices: readonly string[]): string {
  return choices.length > 1 ? `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}` : choices.join('');
}

/** A hint: the closest candidate, or else `otherwise`. Long lists are not searched, which keeps the time bounded. */
export function suggest(word: string, candidates: readonly string[], otherwise: string): string {
  return (candidates.length <= MAX_CANDIDATES && didYouMean(word, candidates)) || otherwise;
}
