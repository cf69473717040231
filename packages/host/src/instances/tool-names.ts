import { withHash } from '@plugyard/core';

export const MAX_NAME_LENGTH = 64;
/** Leaves room for the separator, a little of the tool's name and a hash. */
const MAX_PREFIX_LENGTH = 48;

/**
 * What an instance's tool names start with. It is chosen once and stored, so that no later install can change it.
 * It holds no `__` and does not end in `_`, so the first `__` of a name always ends the prefix.
 */
export function choosePrefix(instance: string, isTaken: (prefix: string) => boolean): string {
  const cleaned = instance.replace(/[^A-Za-z0-9-]+/g, '_').replace(/_$/, '');
  if (cleaned.length <= MAX_PREFIX_LENGTH && !isTaken(cleaned)) return cleaned;
  return withHash(cleaned, MAX_PREFIX_LENGTH, instance).replace('__', '_');
}

/** The name that a model sees. Where cleaning or cutting loses something, a hash keeps names apart. */
export function toolName(prefix: string, localName: string): string {
  const cleaned = localName.replace(/[^A-Za-z0-9_-]/g, '_');
  const name = `${prefix}__${cleaned}`;
  if (cleaned === localName && name.length <= MAX_NAME_LENGTH) return name;
  return withHash(name, MAX_NAME_LENGTH, localName);
}

/** Every way to read `name` as `ID__tool`, since an id as its manifest spells it may hold `__` too. */
export function* splitToolName(name: string): Generator<[id: string, localName: string]> {
  for (let at = name.indexOf('__'); at !== -1; at = name.indexOf('__', at + 1)) {
    yield [name.slice(0, at), name.slice(at + 2)];
  }
}
