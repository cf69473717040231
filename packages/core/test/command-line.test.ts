import { shellWord, splitWords } from '@plugyard/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test('splitWords reads back whatever shellWord wrote', () => {
  const word = fc.string({ unit: fc.constantFrom(...'a é\n\'"\\$'.split('')) });
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(splitWords(words.map(shellWord).join(' '))).toEqual(words);
    }),
  );
});

test('splitWords takes a line as people type it', () => {
  const line = String.raw`C:\work\new "My \"own\" files" a\ b --name=O'Neil`;
  expect(splitWords(line)).toEqual([String.raw`C:\work\new`, 'My "own" files', 'a b', "--name=O'Neil"]);
});
