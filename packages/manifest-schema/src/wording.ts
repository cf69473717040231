import { truncate } from '@plugyard/core';
import { closest, distance } from 'fastest-levenshtein';

const MAX_CANDIDATES = 200;

/** A value as a message shows it: quoted, on one line and short. */
export function quote(value: unknown): string {
  return truncate(JSON.stringify(value), 80);
}

/** `a, b or c` */
export function anyOf(choices: readonly string[]): string {
  return choices.length > 1 ? `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}` : choices.join('');
}

/** The candidate that `word` is most likely a slip for. Letter case and separators do not count. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  if (candidates.length === 0 || candidates.length > MAX_CANDIDATES) return undefined;
  const folded = fold(word);
  const foldedCandidates = candidates.map(fold);
  const best = closest(folded, foldedCandidates);
  const allowed = best.length < 4 ? 1 : Math.max(2, best.length / 3);
  return distance(folded, best) <= allowed ? candidates[foldedCandidates.indexOf(best)] : undefined;
}

/** A cure: the near candidate if there is one, or else `otherwise`. */
export function didYouMean(word: string, candidates: readonly string[], otherwise: string): string {
  const guess = nearest(word, candidates);
  return guess === undefined ? otherwise : `Did you mean ${quote(guess)}?`;
}

function fold(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, '');
}
