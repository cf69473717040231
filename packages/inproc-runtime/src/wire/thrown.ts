import { inspect } from 'node:util';
import { truncate } from '@plugyard/core';

const MAX_FIELD_LENGTH = 100_000;

/** `permission` and `resource` are what Node adds to an `ERR_ACCESS_DENIED`. */
const FIELDS = ['name', 'code', 'hint', 'place', 'permission', 'resource'] as const;

/** A serialized error. `place` is the `file:line` in the plugin's package that raised it. */
export type Thrown = { message: string } & { [Field in (typeof FIELDS)[number]]?: string };

/** Takes anything at all, a forged `Thrown` too, and never throws. */
export function toThrown(value: unknown): Thrown {
  try {
    const source: Record<string, unknown> = Object(value);
    const thrown: Thrown = { message: truncate(describe(value, source.message), MAX_FIELD_LENGTH) };
    for (const field of FIELDS) {
      const text = source[field];
      if (typeof text === 'string') thrown[field] = truncate(text, MAX_FIELD_LENGTH);
    }
    return thrown;
  } catch {
    return { message: 'A value was thrown that cannot be shown.' };
  }
}

function describe(value: unknown, message: unknown): string {
  if (typeof message === 'string' && message !== '') return message;
  if (value instanceof Error) return value.name;
  return typeof value === 'string' ? value : inspect(value);
}

/** What the other side threw. It keeps the name and code, since plugins branch on them. */
export class RemoteError extends Error implements Thrown {
  constructor({ message, ...fields }: Thrown) {
    super(message);
    Object.assign(this, fields);
  }
}
