import type { JsonObject } from '@plugyard/core';

// The JSON Schemas of a scenario's fields. A `description` completes "It must be …".

export const TEXT = { type: 'string', description: 'text' };
export const TRUE = { const: true, description: 'true' };
export const MAP = { type: 'object', description: 'a map of keys and values' };
export const TEXT_MAP = { ...MAP, additionalProperties: TEXT };
export const LIST = { type: 'array', description: 'a list' };

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION_PART = /(\d+(?:\.\d+)?) ?(ms|s|m|h|d)/g;

export const DURATION = {
  type: 'string',
  pattern: `^(${DURATION_PART.source} ?)+$`,
  description: 'a duration in ms, s, m, h or d, such as 90s or 1h 30m',
};

export function toMilliseconds(duration: string): number {
  const parts = [...duration.matchAll(DURATION_PART)];
  return Math.round(parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0));
}

export const TIME = {
  type: 'string',
  format: 'time-with-zone',
  description: 'a date and a time with its zone, such as 2030-01-31T09:00:00Z',
};

export const FORMATS = {
  'time-with-zone': (text: string): boolean =>
    /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/.test(text) &&
    !Number.isNaN(Date.parse(text)) &&
    // `Date` would take 30 February for 2 March.
    new Date(text.slice(0, 10)).toISOString().startsWith(text.slice(0, 10)),
  'web-address': (text: string): boolean => /^https?:\/\//.test(text) && URL.canParse(text),
};

export const FIXTURES = {
  ...LIST,
  items: mapOf(
    {
      url: { type: 'string', format: 'web-address', description: 'an http or https address' },
      method: TEXT,
      status: { type: 'integer', minimum: 200, maximum: 599, description: 'a number from 200 to 599' },
      headers: TEXT_MAP,
      json: {},
      text: TEXT,
      file: TEXT,
      error: TEXT,
    },
    'url',
  ),
};

const TEXT_LIST = { ...LIST, items: TEXT };

export const GRANTS = mapOf({
  hosts: TEXT_LIST,
  publicHosts: TEXT_LIST,
  read: TEXT_LIST,
  write: TEXT_LIST,
  hostNetwork: TRUE,
  sampling: TRUE,
});

/** A map with no keys but these. */
export function mapOf(properties: JsonObject, ...required: string[]): JsonObject {
  return { ...MAP, properties, required, additionalProperties: false };
}
