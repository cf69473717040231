import type { ExactNumber, Json } from '@plugyard/core';
import type { Place } from './problems.js';

/** The file's content, with the place of each value. A map member's place is that of its key. */
export type Tree = Scalar | { place: Place; items: Tree[] } | { place: Place; members: Map<string, Tree> };

export interface Scalar {
  place: Place;
  value: string | number | ExactNumber | boolean | null;
  /** As it was typed, so that `1.10` can still reach a tool that takes text. */
  text: string;
}

export function isBlank(tree: Tree): boolean {
  return 'value' in tree && tree.value === null;
}

export function toJson(tree: Tree): Json {
  if ('value' in tree) return tree.value;
  if ('items' in tree) return tree.items.map(toJson);
  return Object.fromEntries(Array.from(tree.members, ([key, member]) => [key, toJson(member)]));
}
