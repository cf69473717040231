import { Lexer, type Token, type TokensList } from 'marked';

const MAX_DEPTH = 32;
/** The parser searches the rest of a paragraph for the partner of each mark, which takes quadratic time. */
const MAX_MARKS_IN_PARAGRAPH = 500;

/** `undefined` for text that nests too deep: the parser recurses, and reads the text again at each level. */
export function readMarkdown(markdown: string): Token[] | undefined {
  try {
    return new BoundedLexer().lex(markdown);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

class BoundedLexer extends Lexer {
  #depth = 0;

  override blockTokens(source: string, tokens?: Token[], lastParagraphClipped?: boolean): TokensList {
    return this.#descend(() => super.blockTokens(source, tokens, lastParagraphClipped) as TokensList);
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    const marks = source.match(/[*_~]/g)?.length ?? 0;
    if (marks <= MAX_MARKS_IN_PARAGRAPH) return this.#descend(() => super.inlineTokens(source, tokens));
    tokens.push({ type: 'escape', raw: source, text: source });
    return tokens;
  }

  #descend<T>(read: () => T): T {
    if (++this.#depth > MAX_DEPTH) throw new RangeError(`Markdown nests more than ${MAX_DEPTH} levels deep.`);
    const tokens = read();
    this.#depth--;
    return tokens;
  }
}
