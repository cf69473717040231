import { type Annotated, type Described, isJsonObject, type Json, type JsonObject } from '@plugyard/core';

// Each of these keeps the optional fields that have the right type. A client refuses a whole message over one that has not.

export function stringsOf<Key extends string>(source: JsonObject, ...keys: Key[]): Partial<Record<Key, string>> {
  return pick(source, keys, (value) => typeof value === 'string');
}

export function objectsOf<Key extends string>(source: JsonObject, ...keys: Key[]): Partial<Record<Key, JsonObject>> {
  return pick(source, keys, isJsonObject);
}

export function annotated(source: JsonObject): Annotated {
  return objectsOf(source, 'annotations', '_meta');
}

export function described(source: JsonObject): Described {
  return {
    ...stringsOf(source, 'title', 'description'),
    ...(Array.isArray(source.icons) && { icons: objectsIn(source.icons) }),
    ...annotated(source),
  };
}

/** The objects in a list, or none if it is no list. */
export function objectsIn(list: Json | undefined): JsonObject[] {
  return Array.isArray(list) ? list.filter(isJsonObject) : [];
}

function pick<Key extends string, Value extends Json>(
  source: JsonObject,
  keys: Key[],
  fits: (value: unknown) => value is Value,
): Partial<Record<Key, Value>> {
  const picked: Partial<Record<Key, Value>> = {};
  for (const key of keys) {
    const value = source[key];
    if (fits(value)) picked[key] = value;
  }
  return picked;
}
