import { PlugyardError } from './errors.js';

const WORD = /(?:\\['"\s]|'[^']*'|"(?:\\"|[^"])*"|\S)+/g;
const QUOTED = /\\(['"\s])|'([^']*)'|"((?:\\"|[^"])*)"/g;

/**
 * Splits a command line at spaces outside quotes, and reads back what `shellWord` wrote. Nothing is expanded. A
 * backslash escapes only a quote or a space, so a Windows path needs no doubling.
 */
export function splitWords(line: string): string[] {
  return (line.match(WORD) ?? []).map((word) =>
    word.replace(
      QUOTED,
      (_, escaped?: string, single?: string, double = '') => escaped ?? single ?? double.replaceAll('\\"', '"'),
    ),
  );
}

/** Replaces each `${KEY}` for which `valueOf` has a value. A value is not searched for further placeholders. */
export function fillIn(template: string, valueOf: (key: string) => string | undefined): string {
  return template.replace(/\$\{([^{}]+)\}/g, (placeholder, key: string) => valueOf(key) ?? placeholder);
}

/** Reads `NAME: VALUE`. */
export function parseHeader(line: string): [name: string, value: string] {
  const [, name, value = ''] = /^\s*([\w.-]+)\s*:(.*)$/s.exec(line) ?? [];
  if (name !== undefined) return [name, value.trim()];
  // The text is not repeated: it may be a bare token.
  throw new PlugyardError('INPUT_INVALID', 'A header has no name.', { hint: "Write it as 'NAME: VALUE'." });
}
