import type { LogEntry } from '@plugyard/host';
import { dim, lines, localTime, red, yellow } from '../terminal/layout.js';

const COLOURS = { debug: dim, info: dim, warn: yellow, error: red };

export function logEntryView({ level, message }: LogEntry): string {
  return `${COLOURS[level](level.padEnd(5))} ${message}`;
}

export function logView(entries: LogEntry[]): string {
  return (
    lines(entries.map((entry) => `${dim(localTime(entry.at))} ${logEntryView(entry)}`)) || 'It has logged nothing.'
  );
}
