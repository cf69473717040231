import { splitMessage, toWhatsApp } from '@plugyard/channel-bridge';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import '../../../test/support/seed.ts';

test.each([
  ['***go***', '*_go_*'],
  ['*a **b** c*', '_a *b* c_'],
  ['# Title\r\n\r\n~~old~~', '*Title*\n\n~old~'],
  ['[docs](https://example.com/a_b)', 'docs (https://example.com/a_b)'],
  ['```js\na ** b\n```', '```\na ** b\n```'],
  ['3. a\n4. b\n   * c', '3. a\n4. b\n   - c'],
  ['a | b\n-|-\n**long** | 2', '```\na     b\nlong  2\n```'],
])("%j is written in WhatsApp's formatting", (markdown, expected) => {
  expect(toWhatsApp(markdown)).toBe(expected);
});

test.each(['__init__.py', '2 * 3 * 4', '2*3*4', '`**x**`', 'a < b & c'])('%j stays as it is', (text) => {
  expect(toWhatsApp(text)).toBe(text);
});

test('formatting keeps every word, in order', () => {
  const marks = fc.constantFrom(' ', '\n', '\n\n', '*', '**', '_', '~~', '`', '\n> ', '\n- ', '\n# ');
  fc.assert(
    fc.property(fc.array(marks, { size: 'medium' }), (parts) => {
      const markdown = parts.map((mark, index) => `${mark}w${index}`).join('');
      expect(toWhatsApp(markdown).match(/w\d+/g)).toEqual(markdown.match(/w\d+/g));
    }),
  );
});

test.each(['> ', '- ', '*a ', '[', '[a](', '<a '])('a long run of %j does not cost the reply', (unit) => {
  expect(toWhatsApp(`${unit.repeat(8000)}end`)).toMatch(/end$/);
});

test('text that nests past the limit goes as it is', () => {
  expect(toWhatsApp(`${'> '.repeat(31)}**a**`)).toMatch(/> \*a\*$/);
  for (const text of [`${'> '.repeat(32)}**a**`, '*a '.repeat(40) + 'a* '.repeat(40)]) {
    expect(toWhatsApp(text)).toBe(text);
  }
});

test('a paragraph with too many marks goes as it is, and the others are formatted', () => {
  const crowded = `${'*a '.repeat(50_000)}a*`;
  expect(toWhatsApp(`${crowded}\n\n**b**`)).toBe(`${crowded}\n\n*b*`);
});

test('a cut falls before an emoji, not in it', () => {
  expect(splitMessage('abc😀d', 4)).toEqual(['abc', '😀d']);
});

test('a long code block is fenced anew in each piece', () => {
  const pieces = splitMessage(toWhatsApp(`\`\`\`js\n${'x'.repeat(9000)}\n\`\`\``), 4000);
  expect(pieces.map(({ length }) => length)).toEqual([4000, 4000, 1024]);
  for (const piece of pieces) expect(piece).toMatch(/^```\nx+\n```$/);
});

test('pieces keep to the limit, lose nothing and break no fence or grapheme', () => {
  const unit = fc.constantFrom('a', 'word', ' ', '\n', '😀', '🇧🇷', '👨‍👩‍👧', 'e\u0301');
  const prose = fc.string({ unit, size: 'medium', minLength: 1 });
  const block = fc.oneof(
    prose,
    prose.map((code) => `\`\`\`\n${code}\n\`\`\``),
  );
  const visible = (text: string) =>
    Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment).filter((part) => /[^\s`]/.test(part));
  fc.assert(
    fc.property(fc.array(block, { maxLength: 5 }), fc.integer({ min: 20, max: 120 }), (blocks, limit) => {
      const text = blocks.join('\n');
      const pieces = splitMessage(text, limit);
      expect(pieces.flatMap(visible)).toEqual(visible(text));
      for (const piece of pieces) {
        expect(piece.length).toBeLessThanOrEqual(limit);
        expect((piece.match(/^```$/gm)?.length ?? 0) % 2).toBe(0);
      }
    }),
  );
});

test.each(['x', '\u0301', '🇧🇷'])('a million of %j without a break are split whole', (unit) => {
  const text = unit.repeat(1_000_000);
  expect(splitMessage(text, 4000).join('') === text).toBe(true);
});
