import { PlugyardError, type SettingField, type SettingValue } from '@plugyard/core';
import { parseValue } from '@plugyard/settings-migrate';

interface LimitRow {
  label: string;
  description: string;
  /** Absent where, with no value from the owner, something else decides. */
  default?: number;
  least: number;
  /** It is part of a launch, so a change starts the plugin anew. */
  restarts?: true;
}

/**
 * What the owner can limit, for the whole home and for each instance. A row here is all that a new limit needs: it is
 * then stored, shown and settable, and its value is in `Configuration.limits`.
 */
export const LIMITS = {
  memoryLimitMb: {
    label: 'Memory limit, in MB',
    description: 'The memory that one plugin may use before it is ended.',
    default: 4096,
    least: 64,
    restarts: true,
  },
  processLimit: {
    label: 'Process limit',
    description: 'The processes that one jailed plugin may have before it is ended. Threads do not count.',
    default: 256,
    least: 8,
    restarts: true,
  },
  dataLimitMb: {
    label: 'Data limit, in MB',
    description: 'What one jailed plugin may keep in its data folder and its HOME before it is ended.',
    default: 51_200,
    least: 1,
    restarts: true,
  },
  idleMinutes: {
    label: 'Stop when idle, in minutes',
    description: 'How long a server may go unused before it is stopped. 0 keeps it running.',
    default: 10,
    least: 0,
  },
  timeoutSeconds: {
    label: 'Call timeout, in seconds',
    description: 'How long a call may go without an answer or progress. Without a value, the manifest decides.',
    least: 1,
  },
  longestCallSeconds: {
    label: 'Longest call, in seconds',
    description: "How far an MCP server's reports of progress can extend a call.",
    default: 3600,
    least: 1,
  },
} as const satisfies Record<string, LimitRow>;

export type LimitKey = keyof typeof LIMITS;
export type Limits = {
  [Key in LimitKey]: (typeof LIMITS)[Key] extends { default: number } ? number : number | undefined;
};

export const LIMIT_ROWS = Object.entries(LIMITS) as [LimitKey, LimitRow][];

/** The defaults of a setting that the host defines itself. */
export const PLAIN_FIELD = { description: '', options: [], examples: [], setup: false, required: false };

export const LIMIT_FIELDS = LIMIT_ROWS.map(([key, row]): SettingField => {
  return { ...PLAIN_FIELD, key, type: 'number', label: row.label, description: row.description, default: row.default };
});

/** Undefined for empty input. `field` is one of `LIMIT_FIELDS`. */
export function parseLimit(field: SettingField, input: SettingValue): number | undefined {
  const value = parseValue(field, input);
  const { least } = LIMITS[field.key as LimitKey];
  if (value === undefined || (typeof value === 'number' && Number.isSafeInteger(value) && value >= least)) return value;
  throw new PlugyardError('SETTING_INVALID', `${field.key} must be a whole number of at least ${least}.`, {
    hint: 'An empty value goes back to the default.',
  });
}
