import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFormatting, type Span } from '../../examples/webphone/page/formatting.ts';

const draw = (spans: Span[]): string =>
  spans.map((span) => (typeof span === 'string' ? span : `${span.tag}[${draw(span.children)}]`)).join('');
const textOf = (spans: Span[]): string =>
  spans.map((span) => (typeof span === 'string' ? span : textOf(span.children))).join('');

test.each([
  ['*_go_*', 'strong[em[go]]'],
  ['_a *b* c_ ~d~', 'em[a strong[b] c] s[d]'],
  ['`**x**`', 'code[**x**]'],
  ['```\n*a*\n  b\n```', 'pre[*a*\n  b]'],
  ['> quoted *word*\nplain', 'blockquote[quoted strong[word]]plain'],
  ['docs (https://example.com/a_b_c).', 'docs (a[https://example.com/a_b_c]).'],
  ['https://example.com/A_(b)', 'a[https://example.com/A_(b)]'],
])('%j is formatted', (text, expected) => {
  expect(draw(parseFormatting(text))).toBe(expected);
});

test.each(['__init__.py', '2 * 3 * 4', 'snake_case_name', '* one\n* two', 'javascript:alert(1)'])(
  '%j stays as it is',
  (text) => {
    expect(parseFormatting(text)).toEqual([text]);
  },
);

test('formatting removes nothing but its own marks', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'*_~`>\n ab'.split(''), '😀', '```', 'http://'), maxLength: 40 });
  const withoutMarks = (text: string) => text.replace(/[*_~`>\s]/g, '');
  fc.assert(fc.property(texts, (text) => withoutMarks(textOf(parseFormatting(text))) === withoutMarks(text)));
});
