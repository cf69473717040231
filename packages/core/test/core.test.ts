import { execFileSync } from 'node:child_process';
import {
  abortWith,
  formatBytes,
  isInside,
  LineSplitter,
  memoryRecords,
  nearest,
  PlugyardError,
  Scope,
  shellWord,
  systemClock,
  toErrorInfo,
  truncate,
} from '@plugyard/core';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';

test('lines come out the same however the bytes are cut, and an overlong one costs only itself', () => {
  const line = fc.string({ unit: fc.constantFrom('a', '季', '🎉', '\u2028', ' '), maxLength: 12 });
  fc.assert(
    fc.property(
      fc.array(line),
      fc.constantFrom('\n', '\r\n'),
      fc.integer({ min: 1, max: 40 }),
      (lines, ending, chunkSize) => {
        const seen: (string | null)[] = [];
        const splitter = new LineSplitter({
          maxBytes: 20,
          onLine: (text) => seen.push(text),
          onOverflow: () => seen.push(null),
        });
        const bytes = Buffer.from(lines.map((text) => text + ending).join(''));
        for (let at = 0; at < bytes.length; at += chunkSize) splitter.push(bytes.subarray(at, at + chunkSize));
        splitter.end();
        expect(seen).toEqual(lines.map((text) => (Buffer.byteLength(text + ending) - 1 > 20 ? null : text)));
      },
    ),
  );
});

test('cut text stays within its limit, and is never half a character', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('a', '🎉') }), fc.integer({ min: 1, max: 12 }), (text, limit) => {
      const cut = truncate(text, limit);
      expect(cut.length).toBeLessThanOrEqual(limit);
      expect(Buffer.from(cut).toString()).toBe(cut);
      expect(text.startsWith(cut.replace(/…$/, ''))).toBe(true);
    }),
  );
});

test('a shell reads a quoted word back as it was', () => {
  const words = ['plain', 'two words', "it's", '$(id)', '`id`', 'a;b', '*', '', 'line\nbreak', '~', '\\'];
  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(shellWord).join(' ')}`], { encoding: 'utf8' });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});

test('a scope undoes newest first, past a failure, and only once', async () => {
  const undone: string[] = [];
  const scope = new Scope();
  scope.defer(() => undone.push('first'));
  scope.defer(() => Promise.reject(new Error('stuck')));
  scope.defer(() => undone.push('last'));
  await expect(scope.close()).rejects.toThrow('stuck');
  await expect(scope.close()).rejects.toThrow('stuck');
  expect(undone).toEqual(['last', 'first']);
});

test('a timer of 30 days fires once, after 30 days', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const task = vi.fn();
  systemClock.after(2_592_000_000, task);
  vi.advanceTimersByTime(2_591_999_999);
  expect(task).not.toHaveBeenCalled();
  vi.advanceTimersByTime(2_592_000_000);
  expect(task).toHaveBeenCalledOnce();
});

test('a linked controller aborts with the reason of its signal, until it is unlinked', () => {
  const [source, linked, unlinked] = [new AbortController(), new AbortController(), new AbortController()];
  abortWith(linked, undefined, source.signal);
  abortWith(unlinked, source.signal)();
  source.abort('why');
  expect([linked.signal.reason, unlinked.signal.aborted]).toEqual(['why', false]);
});

test('an error survives JSON with its code and its hint', () => {
  const error = new PlugyardError('NOT_FOUND', 'Gone.', { hint: 'Look again.', cause: new Error('private') });
  expect(toErrorInfo(PlugyardError.from(JSON.parse(JSON.stringify(error))))).toEqual({
    code: 'NOT_FOUND',
    message: 'Gone.',
    hint: 'Look again.',
  });
  expect(toErrorInfo(Object.assign(new Error(), { code: 'ENOSPC' })).code).toBe('DISK_FULL');
});

test('records are listed by prefix, in key order', () => {
  const records = memoryRecords();
  records.write({ 'a/2': 2, 'a/1': 1, 'a/3': 3, b: 4 });
  records.write({ 'a/3': undefined });
  expect(records.list('a/', { reverse: true, limit: 1 })).toEqual([['a/2', 2]]);
});

test('a slip finds its word, and a stranger finds none', () => {
  const known = ['weather', 'forecast', 'max_tokens', 'id'];
  const guesses = ['wether', 'MaxTokens', 'forcast', 'banana', '', 'x'.repeat(1e6)].map((word) => nearest(word, known));
  expect(guesses).toEqual(['weather', 'max_tokens', 'forecast', undefined, undefined, undefined]);
});

test('sizes are given in round units', () => {
  expect([0, 999, 1500, 400e6].map(formatBytes)).toEqual(['0 B', '999 B', '1.5 kB', '400 MB']);
});

test.each([
  ['/a/b', '/a/b', true],
  ['/a/b/c', '/a/b', true],
  ['/a', '/', true],
  ['/a/bc', '/a/b', false],
  ['/a', '/a/b', false],
  ['/a/b\\c', '/a/b', false],
  ['/a', '', false],
  ['C:\\a\\b', 'C:\\a', true],
  ['C:\\a', 'C:\\', true],
  ['C:\\ab', 'C:\\a', false],
])('whether %s is inside %s: %s', (path, folder, expected) => {
  expect(isInside(path, folder)).toBe(expected);
});
