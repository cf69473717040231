import { decodeHTMLStrict } from 'entities/decode';
import type { MarkedToken, Token, Tokens } from 'marked';
import { readMarkdown } from './lexer.js';

/** Well-known Python and JavaScript names, which Markdown would read as bold. */
const DUNDER_NAME = /^__(init|main|name|file|all|dict|str|repr|call|future|pycache|proto|tests)__$/;

/** Rewrites Markdown in WhatsApp's formatting: `*bold*`, `_italic_`, `~struck~`, and fences without a language. */
export function toWhatsApp(markdown: string): string {
  const tokens = readMarkdown(markdown);
  return tokens ? renderBlocks(tokens, '').replace(/^\n+/, '').trimEnd() : markdown;
}

/** `margin` goes before each line of prose. Code gets none, since it would become part of the code. */
function renderBlocks(tokens: Token[], margin: string, separator = '\n\n'): string {
  return tokens
    .map((token) => renderBlock(token as MarkedToken, margin))
    .filter(Boolean)
    .join(separator);
}

function renderBlock(token: MarkedToken, margin: string): string {
  const indent = (text: string): string => text.replace(/^(?=.)/gm, margin);
  switch (token.type) {
    case 'space':
    case 'def':
    case 'checkbox':
      return '';
    case 'code':
      return fence(token.text);
    case 'table':
      return fence(renderTable(token));
    case 'blockquote':
      return renderBlocks(token.tokens, `${margin}> `);
    case 'list':
      return token.items
        .map((item, index) => renderItem(item, token.ordered ? `${Number(token.start) + index}. ` : '- ', margin))
        .join('\n');
    case 'heading':
      return indent(emphasise('*', token.tokens, ''));
    case 'hr':
      return indent('———');
    case 'paragraph':
    case 'text':
      return indent(renderInline(token.tokens ?? [token], ''));
    default:
      return indent(token.raw.trimEnd());
  }
}

function renderItem(item: Tokens.ListItem, bullet: string, margin: string): string {
  const inner = margin + ' '.repeat(bullet.length);
  const body = renderBlocks(item.tokens, inner, '\n');
  const box = item.task ? (item.checked ? '☑ ' : '☐ ') : '';
  return margin + bullet + box + (body.startsWith(inner) ? body.slice(inner.length) : body && `\n${body}`);
}

function renderTable({ header, rows }: Tokens.Table): string {
  const lines = [header, ...rows].map((row) => row.map((cell) => renderInline(cell.tokens, '*_~`')));
  const widths = header.map((_, column) =>
    lines.reduce((width, line) => Math.max(width, line[column]?.length ?? 0), 0),
  );
  return lines
    .map((line) =>
      line
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** Three backticks end a block wherever they stand, and have no escape, so an invisible word joiner parts them. */
function fence(code: string): string {
  const guarded = code.replace(/`{3,}/g, (run) => run.split('').join('\u2060'));
  return code && `\`\`\`\n${guarded}\n\`\`\``;
}

/** `open` holds the marks that are in force, which WhatsApp cannot nest in themselves. */
function renderInline(tokens: Token[], open: string): string {
  return tokens
    .map((token, index) => {
      const isLiteral = isPartOfCode(token, tokens[index - 1]?.raw ?? '', tokens[index + 1]?.raw ?? '');
      return isLiteral ? token.raw : renderSpan(token as MarkedToken, open);
    })
    .join('');
}

function renderSpan(token: MarkedToken, open: string): string {
  switch (token.type) {
    case 'strong':
      return emphasise(token.raw.startsWith('_') ? '_' : '*', token.tokens, open);
    case 'em': {
      const [only, second] = token.tokens as MarkedToken[];
      if (only?.type !== 'strong' || second) return emphasise('_', token.tokens, open);
      return emphasise('*', [{ ...token, tokens: only.tokens }], open);
    }
    case 'del':
      return emphasise('~', token.tokens, open);
    case 'codespan':
      return open.includes('`') ? token.text : `\`${token.text}\``;
    case 'link':
    case 'image': {
      if (!/^[![]/.test(token.raw)) return token.text;
      const label = renderInline(token.tokens, open);
      return label && token.text !== token.href ? `${label} (${token.href})` : token.href;
    }
    case 'br':
      return '\n';
    case 'checkbox':
      return '';
    case 'escape':
      return token.text;
    case 'text':
      return decodeHTMLStrict(token.raw);
    default:
      return token.raw;
  }
}

function emphasise(mark: string, tokens: Token[], open: string): string {
  const text = renderInline(tokens, open + mark);
  // A mark does not reach across a line break.
  return open.includes(mark) ? text : text.replace(/.+/g, (line) => mark + line + mark);
}

/** Whether what Markdown takes for emphasis is a product such as `2*3*4` or a name such as `__init__.py`. */
function isPartOfCode({ type, raw }: Token, before: string, after: string): boolean {
  if (type !== 'em' && type !== 'strong') return false;
  if (/\w/.test(before.slice(-1)) && /^\w/.test(after)) return true;
  return (
    /^__\w+__$/.test(raw) && (DUNDER_NAME.test(raw) || /[./]/.test(before.slice(-1)) || /^(\.\w|[(/])/.test(after))
  );
}
