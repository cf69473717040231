import { didYouMean, type ErrorInfo } from '@plugyard/core';

type Advice = Pick<ErrorInfo, 'hint' | 'remedy'>;

/** Advice for a name that is not among `known`: one that holds it or is close to it, or else `otherwise`. */
export function guessHint(typed: string, known: readonly string[], otherwise: Advice): Advice {
  const hint = didYouMean(typed, known, { partial: true });
  return hint ? { hint } : otherwise;
}
