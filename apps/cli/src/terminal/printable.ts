import { copyJson, parseJson, replaceDirectionMarks, stringifyJson, unicodeEscape } from '@plugyard/core';

/** A copy of plain JSON data in which text from plugins can only be text. What was taken out shows as `\u001b`. */
export function printable<T>(value: T): T {
  if (value === undefined) return value;
  return copyJson(parseJson<T>(stringifyJson(value)), (leaf) =>
    typeof leaf === 'string' && !isPlain(leaf) ? escapeControls(leaf.replaceAll('\r\n', '\n')) : leaf,
  );
}

/** Printable ASCII, as most text is: it holds no escape sequence, and takes one cell for each character. */
export function isPlain(text: string): boolean {
  return !/[^ -~]/.test(text);
}

/** JSON with those characters escaped too, which means the same to a parser. */
export function safeJson(value: unknown): string {
  return escapeControls(stringifyJson(value, 2));
}

/** For a place in a layout, where a line break could pass for a line of ours. Also for keys, which `printable` leaves. */
export function oneLine(text: string): string {
  return escapeControls(text.replace(/\s+/g, ' ')).trim();
}

/** Escapes what can move the cursor, restyle or retitle a terminal, or reorder a line. Tabs and line feeds are kept. */
function escapeControls(text: string): string {
  return replaceDirectionMarks(text.replace(/[^\P{Cc}\t\n]/gu, unicodeEscape));
}
