import { createHash } from 'node:crypto';
import { isJsonObject, type Json, stringifyJson } from '@plugyard/core';

/** The same for equal JSON, whatever the order of its keys. Pins store it, so it must never change. */
export function jsonDigest(value: Json): string {
  return createHash('sha256')
    .update(stringifyJson(withSortedKeys(value)))
    .digest('base64url');
}

function withSortedKeys(value: Json): Json {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, member]) => [key, withSortedKeys(member)]));
}
