import { type ErrorInfo, nearest } from '@plugyard/core';

type Advice = Pick<ErrorInfo, 'hint' | 'remedy'>;

/** Advice for a name that is not among `known`: one that holds it or is close to it, or else `otherwise`. */
export function guessHint(typed: string, known: readonly string[], otherwise: Advice): Advice {
  const meant = nearest(typed, known) ?? known.find((name) => name.toLowerCase().includes(typed.toLowerCase()));
  return meant === undefined ? otherwise : { hint: `Did you mean ${meant}?` };
}
