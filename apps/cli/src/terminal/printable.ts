import { copyJson, parseJson, stringifyJson } from '@plugyard/core';

/** What can move the cursor, restyle or retitle a terminal, or reorder a line. Tabs and line feeds are left. */
const UNSAFE = /[^\P{Cc}\t\n]|\p{Bidi_Control}/gu;

/** A copy of plain JSON data in which text from plugins can only be text. What was taken out shows as `\u001b`. */
export function printable<T>(value: T): T {
  if (value === undefined) return value;
  return copyJson(parseJson<T>(stringifyJson(value)), (leaf) =>
    typeof leaf === 'string' ? leaf.replaceAll('\r\n', '\n').replace(UNSAFE, escaped) : leaf,
  );
}

/** JSON with those characters escaped too, which means the same to a parser. */
export function safeJson(value: unknown): string {
  return stringifyJson(value, 2).replace(UNSAFE, escaped);
}

/** For a place in a layout, where a line break could pass for a line of ours. Also for keys, which `printable` leaves. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').replace(UNSAFE, escaped).trim();
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
