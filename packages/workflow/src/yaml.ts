// The YAML reading that workflows and test scenarios share.
import { decodeUtf8, type ExactNumber, readTypedNumber, truncate, withoutExactNumbers } from '@plugyard/core';
import { Composer, type CST, type Document, Lexer, LineCounter, Parser, type YAMLError } from 'yaml';

export const MAX_YAML_BYTES = 10_000_000;
export const MAX_YAML_DEPTH = 64;
export const TOO_DEEP = [`It is nested over ${MAX_YAML_DEPTH} deep.`, 'Flatten it.'] as const;
/** Besides the open maps and lists, the parser's stack holds the document and the value that it is reading. */
const OTHER_FRAMES = 2;

export interface Position {
  line: number;
  column: number;
}

export interface YamlOptions {
  /** The options of the `yaml` library. */
  syntax: ConstructorParameters<typeof Composer>[0];
  /** Gets the first problem in the file, and must throw. */
  fail: (position: Position, message: string, hint: string) => never;
  /** A more specific hint for a syntax error in this line. */
  hintFor?: (line: string) => string | undefined;
}

export interface ParsedYaml {
  text: string;
  document: Document.Parsed;
  positionAt: (offset: number) => Position;
}

/** Parses one YAML document, within the limits on size and depth. */
export function parseYaml(source: string | Uint8Array, { syntax, fail, hintFor }: YamlOptions): ParsedYaml {
  const start = { line: 1, column: 1 };
  if (Buffer.byteLength(source) > MAX_YAML_BYTES) fail(start, 'The file is larger than 10 MB.', 'Split it up.');
  const decoded =
    decodeUtf8(Buffer.from(source)) ??
    fail(start, 'The file is not UTF-8 text.', 'Save it as UTF-8, not as UTF-16 or ANSI.');
  // YAML counts a lone CR as a line break, and the library does not.
  const text = decoded.replace(/\r(?!\n)/g, '\n');
  const lines = new LineCounter();
  lines.addNewLine(0);
  const positionAt = (offset: number): Position => {
    const { line, col } = lines.linePos(offset);
    return { line, column: col };
  };

  const tokens = tokenize(text, lines, (offset) => fail(positionAt(offset), ...TOO_DEEP));
  const [first, second] = new Composer(syntax).compose(tokens, true, text.length);
  // With `true` above, even empty text gives a document.
  const document = first as Document.Parsed;

  // Later syntax errors mostly follow from the first.
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const position = positionAt(error.pos[0]);
    const line = text.slice(lines.lineStarts[position.line - 1], lines.lineStarts[position.line]);
    fail(position, ...explain(error, line, hintFor?.(line)));
  }
  if (second) fail(positionAt(second.range[0]), 'A second document starts here.', 'Give it a file of its own.');
  return { text, document, positionAt };
}

/**
 * The library's parser, with a depth check at each step. Without one it recurses until the stack is full, and V8 ends
 * the whole process if it has to compile a regular expression just then.
 */
function* tokenize(text: string, lines: LineCounter, onTooDeep: (offset: number) => never): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  for (const lexeme of new Lexer().lex(text)) {
    const { offset } = parser;
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_YAML_DEPTH + OTHER_FRAMES) onTooDeep(offset);
  }
  yield* parser.end();
}

function explain({ code, message }: YAMLError, line: string, hint?: string): [message: string, hint: string] {
  if (code === 'TAB_AS_INDENT') return ['Tabs cannot indent YAML.', 'Replace the tabs with spaces.'];
  if (code === 'BAD_DQ_ESCAPE') return [`${message}.`, 'Write \\\\ for a backslash, or use single quotes.'];
  if (line.startsWith('```')) return ['This is a Markdown fence.', 'Remove the lines with ```.'];
  if (/^\s*\/[/*]/.test(line)) return ['This is not a YAML comment.', 'Start a comment with #.'];
  if (line.includes('\u00a0')) return ['This line has a no-break space.', 'Replace it with an ordinary one.'];
  return [
    `${truncate(message, 200)}.`,
    hint ?? 'Check the indentation and brackets, and quote text that contains ": ".',
  ];
}

/** A YAML number with all of its digits. One that would lose characters, as `007` or a phone number would, is text. */
export function readYamlNumber(parsed: number, source: string): number | ExactNumber | string {
  if (/^(\+|0\d)/.test(source)) return source;
  return readTypedNumber(source) ?? (Number.isSafeInteger(parsed) ? parsed : source);
}

/** Whether a YAML scalar would lose characters as a JavaScript number, as `007`, a phone number or a 19-digit id would. */
export function isLossyNumber(parsed: unknown, source: string): boolean {
  return typeof parsed === 'number' && typeof withoutExactNumbers(readYamlNumber(parsed, source)) === 'string';
}
