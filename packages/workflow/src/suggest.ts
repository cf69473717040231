import { didYouMean } from '@plugyard/core';

const MAX_NAMES_LISTED = 12;

/** The hint for a name that is not among `known`: the one it is close to, or else a list of them. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  const listed = known.slice(0, MAX_NAMES_LISTED).join(', ');
  return didYouMean(name, known) ?? `Use one of: ${listed}${known.length > MAX_NAMES_LISTED ? ', …' : '.'}`;
}
