import { readFileSync } from 'node:fs';
import type { JsonObject } from '@plugyard/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dataOf, errorOf, py, replyTo, startScript } from './script.ts';

describe('the answer', () => {
  test('may have a byte-order mark, indentation and CRLF', async () => {
    expect(dataOf(await replyTo('\uFEFF{\r\n "ok": 1,\r\n "output": {"a": 1}\r\n}\r\n'))).toEqual({ a: 1 });
  });

  test.each([
    ['It broke.', 'It broke.'],
    [{ zh: '坏了', 'en-GB': 'It broke.' }, 'It broke.'],
    [{ errno: 31066 }, '{"errno":31066}'],
    [null, 'The tool failed and gave no reason.'],
  ])('fails the call with the error %j', async (error, message) => {
    expect(errorOf(await replyTo({ ok: false, error }))).toEqual({ code: 'TOOL_FAILED', message });
  });

  test.each([
    ['', 'printed nothing'],
    ['[1]', 'not an object with "ok"'],
    ['{"text": "hi"}', 'not an object with "ok"'],
    ['{"ok": true, "output": [1]}', '"output" of the script\'s answer must be an object'],
    ['{"ok": true, "output": {}, "state": "x"}', '"state" of the script\'s answer must be an object'],
  ])('%j is refused with the reason', async (stdout, reason) => {
    expect(errorOf(await replyTo(stdout))).toMatchObject({
      code: 'REPLY_INVALID',
      message: expect.stringContaining(reason),
    });
  });

  test('keeps the digits of a number that a double would round', async () => {
    const output =
      '{"id": 18446744073709551615, "safe": 9007199254740991, "f": 0.1234567890123456, "s": "\\" 18446744073709551615", "big": -1e999}';
    expect(dataOf(await replyTo(`{"ok": true, "output": ${output}}`))).toEqual({
      id: '18446744073709551615',
      safe: 9007199254740991,
      f: 0.1234567890123456,
      s: '" 18446744073709551615',
      big: '-1e999',
    });
  });

  test('carries any other JSON unchanged beside such a number', async () => {
    const isRounded = (_key: string, value: unknown) =>
      Number.isInteger(value) && !Number.isSafeInteger(value) ? 0 : value;
    const values = JSON.stringify(fc.sample(fc.jsonValue({ stringUnit: 'grapheme' }), 500), isRounded);
    const data = dataOf(await replyTo(`{"ok": true, "output": {"id": 9007199254740993, "values": ${values}}}`));
    expect(data).toEqual({ id: '9007199254740993', values: JSON.parse(values) });
  });

  test.each(['run', 'flow'])('of %s may have a million characters, of any width', async (tool) => {
    const { call } = await startScript(py('answer({"t": "季🎉" * input["pairs"]})'));
    expect(dataOf(await call({ pairs: 499_980 }, { tool })).t).toHaveLength(499_980 * 3);
    expect(errorOf(await call({ pairs: 500_000 }, { tool })).code).toBe('LIMIT_EXCEEDED');
  });

  test('that never ends is cut off while it is read', async () => {
    const { call } = await startScript('while True: print("x" * 1000)');
    expect(errorOf(await call()).code).toBe('LIMIT_EXCEEDED');
  });
});

describe('stdout that is not JSON', () => {
  const STATE = '"state": {"TOKEN": "opensesame"}';

  test.each([
    [`{"ok": true, ${STATE}, "output": {"x": NaN}}`, 'column 64: "x": NaN', 'allow_nan=False'],
    [`debug line\n{"ok": true, "output": {}, ${STATE}}`, 'line 1, column 1: debug line', 'stderr'],
    [`{"ok": true, "output": {}, ${STATE}}\nBye.`, 'line 2, column 1: Bye.', 'stderr'],
    [`token is opensesame\n{"ok": true, "output": {}, ${STATE}}`, 'token is …', 'stderr'],
    ['got https://a.example/f?sign=opensesame\n{}', 'column 1: got', 'stderr'],
    ["{'ok': True, 'state': {'TOKEN': 'opensesame'}}", "column 2: '…", 'json.dump'],
    ['{"ok": true, "state": {"TOKEN": "opensesame', '"TOKEN": "…', 'one JSON object'],
    [`{"ok": true, ${STATE}`, 'ends too early', 'one JSON object'],
    [`{"ok": true}{${STATE}}`, 'column 13: {…', 'one JSON object'],
  ])('%j has its spot quoted and no secret, and saves no state', async (stdout, spot, cure) => {
    const reply = await replyTo(stdout);
    expect(errorOf(reply)).toEqual({
      code: 'REPLY_INVALID',
      message: expect.stringContaining(spot),
      hint: expect.stringContaining(cure),
    });
    expect(JSON.stringify(reply)).not.toContain('sesame');
  });

  test('shows the end of stderr', async () => {
    const { call } = await startScript('import sys; print("hi"); print("x" * 9000 + "\\na clue", file=sys.stderr)');
    expect(errorOf(await call()).message).toMatch(/stderr:\n…\na clue$/);
  });

  test('is explained for a streamed answer too', async () => {
    expect(errorOf(await replyTo('{"ok": true, "output": {"x": NaN}}', 'flow')).hint).toContain('allow_nan');
    expect(errorOf(await replyTo('only noise', 'flow')).message).toContain('no line with "ok"');
  });
});

describe('state', () => {
  test('arrives as text, beside the result and never in it', async () => {
    const reply = await replyTo(
      '{"ok": true, "output": {}, "state": {"A": "x", "B": 8080, "C": false, "D": null, "__proto__": "y"}}',
    );
    expect(JSON.stringify(reply.state)).toBe('{"A":"x","B":"8080","C":"false","D":"","__proto__":"y"}');
    expect(reply.result).toEqual({ ok: true, text: '{}', data: {} });
  });

  test('is kept when the tool fails', async () => {
    expect((await replyTo({ ok: false, error: 'No.', state: { A: 'x' } })).state).toEqual({ A: 'x' });
  });

  test.each([
    [true, 'x'.repeat(8193), 'LIMIT_EXCEEDED'],
    [true, 'a\0b', 'REPLY_INVALID'],
    [false, 'x'.repeat(8193), 'TOOL_FAILED'],
  ])('is dropped whole for one value that cannot be kept (%#)', async (ok, B, code) => {
    const reply = await replyTo({ ok, output: {}, state: { A: 'x', B } });
    expect([errorOf(reply).code, reply.state]).toEqual([code, undefined]);
  });
});

describe('artifacts', () => {
  const HANDS_OVER = py(`os.mkdir(out + "/sub")
with open(out + "/sub/a.txt", "w") as file: file.write("A")
os.symlink(__file__, out + "/escape")
os.mkfifo(out + "/pipe")
answer(input, state={"T": "new"})`);

  test('are taken out of the data, by path and by address', async () => {
    const { call } = await startScript(HANDS_OVER);
    const url = 'https://files.example/f?sign=1';
    const reply = await call({
      kept: 1,
      artifact: { path: 'sub/a.txt' },
      artifacts: [
        { url, path: 'ignored', headers: { 'X-N': 1 }, filename: 'f.mp4', output: 'clip', seed: 7, deep: {} },
        { url },
      ],
    });
    expect(dataOf(reply)).toEqual({ kept: 1 });
    expect(reply.artifacts).toEqual([
      { source: { path: expect.any(String) }, name: 'a.txt' },
      { source: { url, headers: { 'X-N': '1' } }, name: 'f.mp4', listed: { extra: { seed: 7 }, port: 'clip' } },
      { source: { url, headers: {} }, name: 'download', listed: { extra: {} } },
    ]);
    const [{ source }] = reply.artifacts as [{ source: { path: string }; name: string }];
    expect(readFileSync(source.path, 'utf8')).toBe('A');
  });

  test('of another shape are plain data', async () => {
    const output = { artifact: 'junit', artifacts: ['a', 'b'] };
    expect(dataOf(await replyTo({ ok: true, output }))).toEqual(output);
  });

  test('that are bad fail the call, and the state is kept', async () => {
    const { call } = await startScript(HANDS_OVER);
    const paths = ['escape', 'pipe', 'sub', 'missing', '../signals', process.execPath].map((path) => ({ path }));
    for (const artifact of [
      ...paths,
      {},
      { url: 'file:///x?sesame' },
      { url: 'https://a.example/?sesame', headers: [] },
    ]) {
      const reply = await call({ artifact } as JsonObject);
      expect([errorOf(reply).code, reply.state, reply.artifacts]).toEqual(['REPLY_INVALID', { T: 'new' }, undefined]);
      expect(errorOf(reply).message).not.toContain('sesame');
    }
    expect(errorOf(await call({ artifacts: Array(65).fill({ path: 'sub/a.txt' }) })).code).toBe('LIMIT_EXCEEDED');
  });
});
