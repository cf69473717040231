import { isJsonObject, type JsonObject, parseJson, quote } from '@plugyard/core';
import { getLocation, printParseErrorCode, visit } from './jsonc.js';
import type { Report } from './report.js';

// With these, the time and memory for reporting problems stay bounded too.
const MAX_DEPTH = 64;
const MAX_VALUES = 20_000;
const MAX_KEY_LENGTH = 256;

type Advice = [message: string, hint: string];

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
      onError: (code, offset, length) => stop(offset, explain(printParseErrorCode(code), text, offset, length)),
    },
    { allowTrailingComma: true },
  );
  return cuts;
}

function without(cuts: Cut[], text: string): string {
  const sorted = cuts.toSorted(([a], [b]) => a - b);
  return [...sorted, [text.length]].map(([start], index) => text.slice(sorted[index - 1]?.[1], start)).join('');
}

function explain(fault: ReturnType<typeof printParseErrorCode>, text: string, offset: number, length: number): Advice {
  const token = text.slice(offset, offset + length);
  if (text.trim() === '') return ['The file is empty.', 'Start from the manifest of a new plugin or of an example.'];
  if (token === '') return ['The file ends before the JSON does.', 'Add the missing } or ], or copy the file again.'];
  switch (fault) {
    case 'InvalidSymbol':
      return explainSymbol(token, getLocation(text, offset).isAtPropertyKey);
    case 'CommaExpected':
      return ['A comma or a closing bracket is missing before this.', 'Add it after the item before.'];
    case 'ColonExpected':
      return ['A colon is missing before this.', 'Write "key": value.'];
    case 'UnexpectedEndOfString':
      return ['This text is not closed on its line.', 'End it with a straight ", and write a line break as \\n.'];
    case 'InvalidEscapeCharacter':
    case 'InvalidUnicode':
      return ['This text has a backslash that JSON cannot read.', 'Write \\\\ for a backslash, or / in a path.'];
    case 'InvalidCharacter':
      return ['This text holds a tab or another control character.', 'Remove it, or write a tab as \\t.'];
    case 'EndOfFileExpected':
      return ['The JSON has already ended here.', 'Remove this, or the } that closes the manifest too early.'];
    default:
      return [`${quote(token)} is not expected here.`, 'Check the commas, quotes and brackets just before it.'];
  }
}

function explainSymbol(token: string, isKey: boolean): Advice {
  if (/^[“”„‘’«»]/.test(token)) return ['JSON does not allow curly quotes.', 'Replace each with a straight ".'];
  if (token.startsWith("'")) return ['JSON does not allow single quotes.', 'Replace each with a ".'];
  if (token.startsWith('#')) return ['JSON has no comments.', 'Remove this one.'];
  if (token.startsWith('```')) return ['This is a Markdown fence.', 'Remove the lines with ```.'];
  if (/^[，：｛｝［］]/.test(token))
    return [`${token[0]} is a full-width character.`, `Type ${token.charAt(0).normalize('NFKC')} instead.`];
  if (/^[\p{C}\p{Z}]/u.test(token)) {
    const code = token.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    return [`There is an invisible character here (U+${code}).`, 'Replace each with an ordinary space.'];
  }
  const hint = isKey
    ? 'Put the key in double quotes.'
    : 'Put text in double quotes; true, false and null are lower-case.';
  return [`${quote(token)} is not JSON.`, hint];
}
