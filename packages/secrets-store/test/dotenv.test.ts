import { join } from 'node:path';
import { readDotenv } from '@plugyard/secrets-store';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';

const read = (content: string | Uint8Array) => readDotenv(join(tempDir({ '.env': content }), '.env'));
const typed = ['A=a$b', 'export  B = "p#ss" # why', 'C=C:\\new', 'D="one', 'two"', '# E=off'].join('\n');

test.each([
  ['Unix', typed],
  ['Windows', `\ufeff${typed.replaceAll('\n', '\r\n')}`],
])('a file saved on %s reads as typed, with nothing expanded', async (_system, content) => {
  expect(Object.fromEntries(await read(content))).toEqual({ A: 'a$b', B: 'p#ss', C: 'C:\\new', D: 'one\ntwo' });
});

test('an absent file is empty', async () => {
  expect(await readDotenv(join(tempDir(), '.env'))).toEqual(new Map());
});

test.each([
  ['UTF-16', Buffer.from('\ufeffA=1', 'utf16le')],
  ['UTF-16 with no mark', Buffer.from('A=1', 'utf16le')],
  ['Latin-1', Buffer.from('A=pässword', 'latin1')],
])('%s is refused rather than misread', async (_encoding, content) => {
  await expect(read(content)).rejects.toMatchObject({ hint: expect.stringContaining('Save it as UTF-8') });
});
