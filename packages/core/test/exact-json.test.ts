import {
  compareNumbers,
  copyJson,
  ExactNumber,
  isJsonInteger,
  isJsonObject,
  type Json,
  parseJson,
  readTypedNumber,
  startOfJson,
  stringifyJson,
  withoutExactNumbers,
} from '@plugyard/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const numberText = fc.stringMatching(/^-?(0|[1-9]\d{0,24})(\.\d{1,25})?([eE][+-]?\d{1,3})?$/, { size: 'medium' });

/** The value times 10^1100, by arithmetic that shares nothing with the code under test. */
function scaled(text: string) {
  const [, whole, fraction = '', power = '0'] = /^(-?\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(text)!;
  return BigInt(whole + fraction) * 10n ** BigInt(1100 + Number(power) - fraction.length);
}

test.each([
  ['1234567890123456789', '1234567890123456789'],
  ['-9007199254740992', '-9007199254740992'],
  ['1000000000000000000000000', '1000000000000000000000000'],
  ['1e999', '1e999'],
  ['-1E-999', '-1E-999'],
  ['1.0000000000000001', '1.0000000000000001'],
  ['3.14159265358979323846', '3.14159265358979323846'],
  ['0.10000000000000001', 0.1],
  ['1e+18', 1e18],
  ['9999999e9', 9999999e9],
])('%s keeps its digits, and is %j to a receiver that has only doubles', (text, plain) => {
  const value = parseJson(`{"n": [${text}]}`);
  expect(stringifyJson(value)).toBe(`{"n":[${text}]}`);
  expect(stringifyJson(copyJson(value))).toBe(`{"n":[${text}]}`);
  expect(withoutExactNumbers(value)).toEqual({ n: [plain] });
  expect(JSON.parse(JSON.stringify(value))).toEqual({ n: [plain] });
  expect(isJsonObject(parseJson(text))).toBe(false);
});

test.each(['9007199254740991', '0.30000000000000004', '6.02214076e23', '1.50000000000000000000', '5e-324', '0e999'])(
  '%s stays a number',
  (text) => expect(parseJson(text)).toBe(Number(text)),
);

test('any number keeps its value, whatever text stands around it', () => {
  const text = fc.string({ unit: fc.constantFrom('"', '\\', ':', ',', '1e999', '12345678901234567890', '季', '#') });
  fc.assert(
    fc.property(numberText, text, fc.constantFrom('', ' ', '\r\n\t'), (number, words, space) => {
      const quoted = JSON.stringify(words);
      const json = `[{${quoted}:${quoted}},${space}${number}${space},${quoted},{"__proto__":${number}}]`;
      const value = parseJson(json) as unknown[];
      const written = stringifyJson(value[1]);
      expect(scaled(written)).toBe(scaled(number));
      expect(stringifyJson(value)).toBe(`[{${quoted}:${quoted}},${written},${quoted},{"__proto__":${written}}]`);
    }),
    { numRuns: 2000 },
  );
});

test('other JSON is read and written as the built-in functions do it', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.constantFrom(0, 2), (value, indent) => {
      const json = JSON.stringify(value, null, indent);
      expect(stringifyJson(value, indent)).toBe(json);
      expect(stringifyJson(parseJson(json), indent)).toBe(json);
    }),
  );
});

test('the start of JSON is the same as when all of it is written', () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.nat(12), (value, length) => {
      const start = startOfJson(value as Json, length).slice(0, length + 1);
      expect(start).toBe(JSON.stringify(value).slice(0, length + 1));
    }),
  );
});

test('numbers compare by their exact values', () => {
  fc.assert(
    fc.property(numberText, numberText, fc.boolean(), (first, other, isClose) => {
      const second = isClose ? first.replace(/\d(?=$|e)/i, '7') : other;
      const [a, b] = [ExactNumber.read(first)!, ExactNumber.read(second)!];
      expect(Math.sign(compareNumbers(a, b)) + 0).toBe(Math.sign(Number(scaled(first) - scaled(second))));
      expect(isJsonInteger(a)).toBe(scaled(first) % scaled('1') === 0n);
    }),
    { numRuns: 1000 },
  );
});

test('a bigint is written as a number, and a cycle is still an error', () => {
  expect(stringifyJson({ id: 2n ** 64n, at: new Date(0) })).toBe(
    '{"id":18446744073709551616,"at":"1970-01-01T00:00:00.000Z"}',
  );
  const cycle: unknown[] = [1n];
  cycle.push(cycle);
  expect(() => stringifyJson(cycle)).toThrow(/circular/);
});

test.each(['{12345678901234567890: 1}', '[012345678901234567890]', '[1e999,]', '[1e999e9]'])('%s is not JSON', (text) =>
  expect(() => parseJson(text)).toThrow(SyntaxError),
);

test('a number is read as people type it, and other text is not', () => {
  const read = (texts: string[]) => stringifyJson(texts.map((text) => readTypedNumber(text) ?? null));
  expect(read(['+5', '-007', '.5', '5.', '0.0', '1E3', '+01234567890123456789'])).toBe(
    '[5,-7,0.5,5,0,1000,1234567890123456789]',
  );
  expect(read(['', '.', '-', 'e5', '0x10', '1,5', 'Infinity'])).toBe('[null,null,null,null,null,null,null]');
});
