import type { Json } from '@plugyard/core';

/** Plugins send `null` for what they leave out. */
export function textOf(value: Json | undefined): string {
  return typeof value === 'string' ? value.trim() : '';
}
