import { nearest, stringifyJson, truncate } from '@plugyard/core';

const MAX_NAMES_LISTED = 12;

export function quote(value: unknown): string {
  return truncate(stringifyJson(value), 100);
}

/** The cure for a name that is not among `known`: the one it is close to, or else a list of them. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  const meant = nearest(name, known);
  if (meant !== undefined) return `Did you mean ${quote(meant)}?`;
  return `Use one of: ${known.slice(0, MAX_NAMES_LISTED).join(', ')}${known.length > MAX_NAMES_LISTED ? ', …' : '.'}`;
}
