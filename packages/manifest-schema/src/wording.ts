import { nearest, truncate } from '@plugyard/core';

const MAX_CANDIDATES = 200;

/** A value as a message shows it: quoted, on one line and short. */
export function quote(value: unknown): string {
  return truncate(JSON.stringify(value), 80);
}

/** `a, b or c` */
export function anyOf(choices: readonly string[]): string {
  return choices.length > 1 ? `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}` : choices.join('');
}

/** A cure: the near candidate if there is one, or else `otherwise`. */
export function didYouMean(word: string, candidates: readonly string[], otherwise: string): string {
  const guess = candidates.length > MAX_CANDIDATES ? undefined : nearest(word, candidates);
  return guess === undefined ? otherwise : `Did you mean ${quote(guess)}?`;
}
