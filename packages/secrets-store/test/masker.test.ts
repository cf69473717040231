import { parseJson, stringifyJson } from '@plugyard/core';
import { createMasker } from '@plugyard/secrets-store';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test('a secret of eight characters is masked, and a shorter one spoils no text', () => {
  expect(createMasker(['admin12', 'hunter22']).text('admin12 hunter22hunter22!')).toBe('admin12 [secret][secret]!');
});

test.each([
  ['JavaScript JSON', String.raw`pä/ss \"w&rd\"!`],
  ['Python JSON', String.raw`p\u00e4/ss \"w&rd\"!`],
  ['PHP JSON', String.raw`p\u00e4\/ss \"w&rd\"!`],
  ['Go JSON', String.raw`pä/ss \"w\u0026rd\"!`],
  ['JSON in JSON', String.raw`pä/ss \\\"w&rd\\\"!`],
  ['a URL component', 'p%C3%A4%2Fss%20%22w%26rd%22!'],
  ["Python's quote", 'p%C3%A4/ss%20%22w%26rd%22%21'],
  ['a form in lower case', 'p%c3%a4%2fss+%22w%26rd%22%21'],
])('a secret is masked as spelled in %s', (_name, spelling) => {
  expect(createMasker(['pä/ss "w&rd"!']).text(`<${spelling}>`)).toBe('<[secret]>');
});

test('a secret is masked inside base64, whatever comes before and after it', () => {
  const encodings = fc.constantFrom('base64', 'base64url');
  fc.assert(
    fc.property(fc.string(), fc.string({ minLength: 8 }), fc.string(), encodings, (user, secret, rest, encoding) => {
      const encoded = Buffer.from(`${user}:${secret}${rest}`).toString(encoding);
      const left = createMasker([secret]).text(encoded).replaceAll('[secret]', '');
      expect(encoded.length - left.length).toBeGreaterThanOrEqual(Math.floor((secret.length * 4) / 3) - 1);
    }),
  );
});

test('each line of a key is masked on its own', () => {
  const masker = createMasker(['first-line\r\n  second-line\n}']);
  expect(masker.text('{ bad line: second-line }')).toBe('{ bad line: [secret] }');
});

test('secrets that overlap leave no part behind', () => {
  expect(createMasker(['abcdefgh', 'efghijkl', 'abcdefghi']).text('<abcdefghijkl>')).toBe('<[secret]>');
  expect(createMasker(['abababab']).text('<ababababab>')).toBe('<[secret]>');
});

test('JSON is masked in values, keys and numbers, with nothing lost or changed in place', () => {
  const source = '{"a":[{"b":"x hunter22"}],"hunter22":1,"12345678":2,"__proto__":[12345678,7,null]}';
  const value = JSON.parse(source);
  expect(JSON.stringify(createMasker(['hunter22', '12345678']).json(value))).toBe(
    '{"[secret]#1":2,"a":[{"b":"x [secret]"}],"[secret]#3":1,"__proto__":["[secret]",7,null]}',
  );
  expect(value).toEqual(JSON.parse(source));
});

test('JSON with no secret in it comes back as the same object', () => {
  const masker = createMasker(['not-in-there']);
  fc.assert(fc.property(fc.jsonValue(), (value) => Object.is(masker.json(value), value)));
});

test('a number with more digits than a double holds is masked as a number, and else kept', () => {
  const value = parseJson('[1234567890123456789,9876543210987654321]');
  expect(stringifyJson(createMasker(['1234567890123456789']).json(value))).toBe('["[secret]",9876543210987654321]');
});
