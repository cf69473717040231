// Readers for what a guest sends. Each throws a TypeError that a plugin's author can act on.
import { isJsonObject, type Json, type JsonObject, truncate } from '@plugyard/core';

export function readObject(value: Json | undefined, name: string): JsonObject {
  if (isJsonObject(value)) return value;
  throw new TypeError(`\`${name}\` must be an object.`);
}

export function readList(value: Json | undefined, name: string): Json[] {
  if (Array.isArray(value)) return value;
  throw new TypeError(`\`${name}\` must be a list.`);
}

export function readNumber(value: Json | undefined, name: string): number {
  if (typeof value === 'number') return value;
  throw new TypeError(`\`${name}\` must be a number.`);
}

export function readText(value: Json | undefined, name: string, cutAt = Number.POSITIVE_INFINITY): string {
  if (typeof value === 'string') return truncate(value, cutAt);
  throw new TypeError(`\`${name}\` must be a string.`);
}

export function readChoice<Choice extends string>(
  value: Json | undefined,
  name: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  throw new TypeError(`\`${name}\` must be one of ${choices.join(', ')}.`);
}
