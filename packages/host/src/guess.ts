import { nearest } from '@plugyard/core';

/** A hint for a name that is not among `known`: one that holds it or is close to it, or else `otherwise`. */
export function guessHint(typed: string, known: readonly string[], otherwise: string): string {
  const meant = nearest(typed, known) ?? known.find((name) => name.toLowerCase().includes(typed.toLowerCase()));
  return meant === undefined ? otherwise : `Did you mean ${meant}?`;
}
