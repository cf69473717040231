import { Lexer, Parser } from 'yaml';

/** Beside the open maps and lists, the parser's stack holds the document and the value that it is reading. */
const OTHER_FRAMES = 2;

/**
 * The offset at which YAML text nests more than `maxDepth` deep, if it does. Call it before parsing: the library
 * recurses until the stack is full, and V8 ends the whole process if it has to compile a pattern just then.
 */
export function findExcessNesting(text: string, maxDepth: number): number | undefined {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    const { offset } = parser;
    Array.from(parser.next(lexeme));
    if (parser.stack.length > maxDepth + OTHER_FRAMES) return offset;
  }
  return undefined;
}
