import { replaceDirectionMarks, stringifyJson } from '@plugyard/core';

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatDuration(ms: number | undefined): string {
  if (ms === undefined) return '–';
  if (ms < 999.5) return `${ms < 10 ? Number(ms.toFixed(1)) : Math.round(ms)} ms`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** The time of day for today, and with the date for any other day. */
export function formatTime(at: string | number): string {
  const date = new Date(at);
  return (date.toDateString() === new Date().toDateString() ? TIME : DATE_AND_TIME).format(date);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;
}

/** Text stays as it is, and anything else is laid out as JSON. Marks that would reorder it on the screen are spelt out. */
export function formatValue(value: unknown): string {
  return replaceDirectionMarks(typeof value === 'string' ? value : stringifyJson(value, 2));
}

/** Undefined for any address that a click must not follow, such as `javascript:`. */
export function safeAddress(address: string | undefined, base?: string): string | undefined {
  const url = address ? URL.parse(address, base) : null;
  return url && ['https:', 'http:', 'mailto:'].includes(url.protocol) ? url.href : undefined;
}

/** A setting that has no label of its own is named by its key, in words: `maxRetries` as "Max retries". */
export function labelOf({ key, label }: { key: string; label: string }): string {
  if (label !== key || !/[a-z]/.test(key)) return label;
  const words = key
    .replace(/[_-]+/g, ' ')
    .replace(/(?<=[a-z\d])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}
