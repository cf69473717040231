import { ExactNumber } from './exact-number.js';

export type Json = string | number | ExactNumber | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** Narrows a value that was parsed from JSON. It does not look at the members. */
export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);
}

/** The first match in `value`, at any depth. `value` must be serializable by `JSON.stringify`. */
export function findInJson<Found>(value: unknown, matches: (value: unknown) => value is Found): Found | undefined {
  const holders: object[] = [[value]];
  for (const holder of holders) {
    for (const member of Array.isArray(holder) ? holder : Object.values(holder)) {
      if (matches(member)) return member;
      if (typeof member === 'object' && member !== null && typeof member.toJSON !== 'function') holders.push(member);
    }
  }
  return undefined;
}

/**
 * A deep copy of JSON data, with `change` applied to each value that is no array or object.
 * Use it in place of `structuredClone`, which turns an `ExactNumber` into an object.
 */
export function copyJson<T>(value: T, change: (leaf: unknown) => unknown = (leaf) => leaf): T {
  if (Array.isArray(value)) return value.map((item: unknown) => copyJson(item, change)) as T;
  if (!isJsonObject(value)) return change(value) as T;
  return mapMembers(value, (member) => copyJson(member, change)) as T;
}

export function mapMembers(object: JsonObject, change: (value: Json, key: string) => Json): JsonObject {
  // The spread makes each key an own property, so that assigning to `__proto__` below sets no prototype.
  const copy = { ...object };
  for (const key of Object.keys(copy)) copy[key] = change(copy[key] as Json, key);
  return copy;
}
