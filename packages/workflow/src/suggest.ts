import { truncate } from '@plugyard/core';
import { closest, distance } from 'fastest-levenshtein';

const MAX_NAMES_LISTED = 12;

export function quote(value: unknown): string {
  return truncate(JSON.stringify(value), 100);
}

/** The cure for a name that is not among `known`: the one it is close to, or else a list of them. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  const meant = nearest(name, known);
  if (meant !== undefined) return `Did you mean ${quote(meant)}?`;
  return `Use one of: ${known.slice(0, MAX_NAMES_LISTED).join(', ')}${known.length > MAX_NAMES_LISTED ? ', …' : '.'}`;
}

/** `known` must not be empty. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const lowerCased = known.map((candidate) => candidate.toLowerCase());
  const typed = truncate(name, 200).toLowerCase();
  const best = closest(typed, lowerCased);
  return distance(typed, best) <= Math.min(3, best.length / 2) ? known[lowerCased.indexOf(best)] : undefined;
}
