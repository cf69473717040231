import { styleText } from 'node:util';
import { Lexer, type MarkedToken, type Token } from 'marked';
import { bold, dim } from '../terminal/layout.js';

/** Styles Markdown one line at a time, so that a reply can be shown while it is written. */
export class MarkdownLines {
  #fence: string | undefined;

  render(line: string): string {
    const fence = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (fence && (!this.#fence || fence.startsWith(this.#fence))) {
      this.#fence = this.#fence ? undefined : fence;
      return dim(line);
    }
    if (this.#fence) return line;
    const heading = /^#{1,6} +(.*)/.exec(line)?.[1];
    return heading ? bold(styled(Lexer.lexInline(heading))) : styled(Lexer.lexInline(line));
  }
}

function styled(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(styledToken).join('');
}

function styledToken(token: MarkedToken): string {
  // Names such as `__init__.py` are far more common in a chat than emphasis with underscores.
  if (token.raw.startsWith('_')) return token.raw;
  switch (token.type) {
    case 'strong':
      return bold(styled(token.tokens));
    case 'em':
      return styleText('italic', styled(token.tokens));
    case 'codespan':
      return styleText('cyan', token.text);
    case 'escape':
      return token.text;
    case 'link':
      return token.raw.startsWith('[') ? `${styled(token.tokens)} ${dim(`(${token.href})`)}` : token.raw;
    default:
      return token.raw;
  }
}
