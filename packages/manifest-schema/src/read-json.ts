import { isJsonObject, type JsonObject, parseJson, quote } from '@plugyard/core';
import { visit } from './jsonc.js';
import type { Report } from './report.js';
import { type Advice, explainSyntax } from './syntax-advice.js';

// With these, the time and memory for reporting problems stay bounded too.
const MAX_DEPTH = 64;
const MAX_VALUES = 20_000;
const MAX_KEY_LENGTH = 256;

/** Stops the parser at a syntax error, after which its output cannot be trusted. */
class Unreadable extends Error {}

/**
 * Reads strict JSON. Comments, trailing commas and repeated keys do not make the rest ambiguous, so they are reported
 * and the value is still returned, for the other checks to run on.
 */
export function readJson(text: string, report: Report): JsonObject | undefined {
  let cuts: Cut[];
  try {
    cuts = checkSyntax(text, report);
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
  const value = parseJson(without(cuts, text));
  if (isJsonObject(value)) return value;
  report.error([], 'The manifest is not a JSON object.', 'Write it as one object, from { to }.');
  return undefined;
}

/** A range of the text that is not JSON. */
type Cut = [start: number, end: number];

function checkSyntax(text: string, report: Report): Cut[] {
  const cuts: Cut[] = [];
  const open: Set<string>[] = [];
  let lastComma: number | undefined;
  let valueCount = 0;

  const stop = (offset: number, [message, hint]: Advice): never => {
    report.error(offset, message, hint);
    throw new Unreadable();
  };
  const value = (offset: number): void => {
    lastComma = undefined;
    if (++valueCount > MAX_VALUES) stop(offset, [`There are over ${MAX_VALUES} values.`, 'Move data to other files.']);
  };
  const begin = (offset: number): void => {
    value(offset);
    if (open.push(new Set()) > MAX_DEPTH) stop(offset, [`This is nested over ${MAX_DEPTH} deep.`, 'Flatten it.']);
  };
  const end = (): void => {
    open.pop();
    if (lastComma === undefined) return;
    report.error(lastComma, 'JSON allows no comma after the last item.', 'Remove this comma.');
    cuts.push([lastComma, lastComma + 1]);
    lastComma = undefined;
  };

  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: (_literal, offset) => value(offset),
      onSeparator: (character, offset) => (lastComma = character === ',' ? offset : undefined),
      onObjectProperty(key, offset, _length, _line, _column, path) {
        if (key.length > MAX_KEY_LENGTH)
          stop(offset, ['This key is too long.', `Keep it to ${MAX_KEY_LENGTH} characters.`]);
        const keys = open.at(-1);
        if (keys?.has(key)) {
          const advice: Advice = [`${quote(key)} appears twice, and only the last counts.`, 'Remove one.'];
          report.warn([...path(), key], ...advice);
          report.lint([...path(), key], ...advice);
        }
        keys?.add(key);
      },
      onComment(offset, length) {
        report.error(offset, 'JSON has no comments.', 'Remove this one.');
        cuts.push([offset, offset + length]);
      },
      onError: (error, offset, length) => stop(offset, explainSyntax(text, { error, offset, length })),
    },
    { allowTrailingComma: true },
  );
  return cuts;
}

function without(cuts: Cut[], text: string): string {
  const sorted = cuts.toSorted(([a], [b]) => a - b);
  return [...sorted, [text.length]].map(([start], index) => text.slice(sorted[index - 1]?.[1], start)).join('');
}
