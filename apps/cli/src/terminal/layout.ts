import { stripVTControlCharacters, styleText } from 'node:util';
import { truncate } from '@plugyard/core';
import { stdout } from './output.js';
import { isPlain } from './printable.js';

type Style = (text: string) => string;

const mayHaveColor = stdout.isTerminal || 'FORCE_COLOR' in process.env;

/** Node has the last word, by NO_COLOR and TERM. It is not asked for a plain pipe, since it would open the stream. */
const style =
  (format: Parameters<typeof styleText>[0]): Style =>
  (text) =>
    text && mayHaveColor ? styleText(format, text) : text;

export const bold: Style = style('bold');
export const dim: Style = style('dim');
export const green: Style = style('green');
export const yellow: Style = style('yellow');
export const red: Style = style('red');

/** Joins what is not empty. */
export function lines(...parts: (string | false | undefined | (string | false | undefined)[])[]): string {
  return parts.flat().filter(Boolean).join('\n');
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

/** Breaks prose between words, to fit the terminal with `margin` cells to spare. A pipe gets one line. */
export function wrap(text: string, margin = 0): string {
  const room = Math.max((stdout.columns ?? Infinity) - margin, 20);
  if (widthOf(text) <= room) return text;
  const rows: string[] = [];
  for (const word of text.split(' ')) {
    const longer = rows.length > 0 && `${rows.at(-1)} ${word}`;
    if (longer && widthOf(longer) <= room) rows[rows.length - 1] = longer;
    else rows.push(word);
  }
  return rows.join('\n');
}

/** A heading over its items, after a blank line. Nothing at all if there are none. */
export function section(title: string, ...items: Parameters<typeof lines>): string {
  const body = lines(...items);
  return body && `\n${bold(title)}\n${indent(body)}`;
}

/** Aligned columns, each cell on one line. In a terminal the last column is cut to fit under a header, and else wrapped. */
export function table(rows: string[][], header?: string[]): string {
  const cells = [...(header ? [header.map(dim)] : []), ...rows].map((row) =>
    row.map((cell) => cell.replace(/\s*[\n\t]\s*/g, ' ')),
  );
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 0),
  );
  const lastStart = widths.slice(0, -1).reduce((sum, width) => sum + width + 2, 0);
  const room = Math.max((stdout.columns ?? Infinity) - lastStart - 3, 20);
  const fit = (cell: string, column: number): string => {
    if (column < widths.length - 1) return cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell));
    if (!header) return wrap(cell, lastStart + 3).replaceAll('\n', `\n${' '.repeat(lastStart)}`);
    return widthOf(cell) > room ? truncate(stripVTControlCharacters(cell), room) : cell;
  };
  return cells.map((row) => row.map(fit).join('  ').trimEnd()).join('\n');
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `2027-01-02 09:15:34`, in the local time zone. */
export function localTime(when: string | number): string {
  const time = new Date(when);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}

/** In terminal cells, where Chinese, Japanese and Korean take two. */
function widthOf(text: string): number {
  if (isPlain(text)) return text.length;
  const plain = stripVTControlCharacters(text);
  return plain.length + (plain.match(/[\u2e80-\ud7a3\uff01-\uff60]/g)?.length ?? 0);
}
