import fc from 'fast-check';
import { expect, test } from 'vitest';
import { failed, handWritten, start } from './support.ts';

const image = (hex: string, mimeType = 'image/png') => ({
  type: 'image',
  mimeType,
  data: Buffer.from(hex, 'hex').toString('base64'),
});
const text = (text: string) => ({ type: 'text', text });
const PNG = '89504e470d0a1a0a';

async function giver() {
  const { call } = await start(handWritten());
  return (result: unknown) => call('give', { result: result as never });
}

test('text, structured content, resources and links all reach the caller', async () => {
  const give = await giver();
  expect(await give({ content: [] })).toEqual({ ok: true, text: 'Done.' });
  expect(await give({ structuredContent: { n: 1 } })).toEqual({ ok: true, text: '{\n  "n": 1\n}', data: { n: 1 } });
  const content = [
    text('one'),
    { type: 'resource', resource: { uri: 'x:/a', text: 'two' } },
    { type: 'resource', resource: { uri: 'x:/b', blob: 'AAAA' } },
    { type: 'resource_link', uri: 'x:/c', name: 'C', description: 'Third' },
    { type: 'audio', mimeType: 'audio/wav', data: 'AAAA', annotations: { audience: ['user'] } },
  ];
  expect(await give({ content, structuredContent: { n: 1 }, _meta: { cost: 2 } })).toEqual({
    ok: true,
    text: 'one\ntwo\n[A binary resource: x:/b]\n[C](x:/c): Third\n[audio content]',
    content,
    _meta: { cost: 2 },
    data: { n: 1 },
  });
});

test('a text block that holds data in place of text is not lost', async () => {
  const content = [{ n: 1 }, false, 0, null].map((text) => ({ type: 'text', text }));
  expect(await (await giver())({ content })).toMatchObject({ ok: true, text: '{\n  "n": 1\n}\nfalse\n0' });
});

test("a tool's own error and a JSON-RPC error are both TOOL_FAILED", async () => {
  const { call } = await start(
    handWritten(`tools.refuse = () => { throw { code: -32602, message: 'No such city.', data: { near: 'Oslo' } } }`),
  );
  expect(await call('refuse')).toMatchObject({
    ...failed('TOOL_FAILED', 'No such city.'),
    rpcCode: -32602,
    data: { near: 'Oslo' },
  });
  expect(await call('give', { result: { isError: true, content: [text('Out of paper.')] } })).toMatchObject(
    failed('TOOL_FAILED', 'Out of paper.'),
  );
});

test('an image gets the type of its bytes, and one of another type becomes a note', async () => {
  const content = [
    text('Look.'),
    image('ffd8ffe0'),
    image('3c737667', 'image/svg+xml'),
    image('474946383961'),
    image('524946460000000057454250'),
  ];
  expect(await (await giver())({ content })).toMatchObject({
    text: expect.stringMatching(/^Look\.\n\[An image was left out: .*image\/svg\+xml.*\]$/),
    images: [{ mimeType: 'image/jpeg' }, { mimeType: 'image/gif' }, { mimeType: 'image/webp' }],
  });
});

test('wrapped base64 and a data URL give the same image as clean base64', async () => {
  const { data, mimeType } = image(PNG);
  const content = [`${data.slice(0, 4)}\r\n${data.slice(4)}\n`, `data:image/png;base64,${data}`].map((data) => ({
    type: 'image',
    data,
  }));
  expect(await (await giver())({ content })).toMatchObject({
    ok: true,
    text: '[2 images]',
    images: [
      { mimeType, data },
      { mimeType, data },
    ],
  });
});

test('base64 that a strict decoder would refuse is mended', async () => {
  const mended = {
    '----QUJD': '++++QUJD',
    ____QUJD: '////QUJD',
    QUJDQQ: 'QUJDQQ==',
    'QUJDQR==': 'QUJDQQ==',
    'QUJDQ\nQ=': 'QUJDQQ==',
  };
  const sounds = (all: string[]) => all.map((data) => ({ type: 'audio', mimeType: 'audio/wav', data }));
  const result = await (await giver())({ content: sounds(Object.keys(mended)) });
  expect(result.content).toEqual(sounds(Object.values(mended)));
});

test('one flaw anywhere in long base64 is found, also where two slices meet', async () => {
  const give = await giver();
  const clean = Buffer.alloc(150_000, 'a sound').toString('base64');
  const nearSliceEnd = fc.integer({ min: -6, max: 6 }).map((offset) => 65_536 + offset);
  const places = fc.oneof(nearSliceEnd, fc.nat(clean.length - 1));
  await fc.assert(
    fc.asyncProperty(places, fc.constantFrom('-', '_', '\n', '=', '==', '"', 'é', 'Ł'), async (at, flaw) => {
      const data = clean.slice(0, at) + flaw + clean.slice(at + flaw.length);
      const { content } = await give({ content: [{ type: 'audio', mimeType: 'audio/wav', data }] });
      expect(content?.[0].data === Buffer.from(data, 'base64').toString('base64')).toBe(true);
    }),
  );
});

test('megabytes of data arrive as they were sent, whatever stands in and around them', async () => {
  const give = await giver();
  const awkward = fc.constantFrom('', '"', '\\', '季', '\n', '"data":"', 'data');
  const long = fc.tuple(awkward, awkward).map(([first, last]) => first + 'QUJD'.repeat(260_000) + last);
  const member = fc.tuple(
    awkward.map((lead) => `${lead}data`),
    fc.oneof(long, awkward),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(member, { maxLength: 3 }), async (members) => {
      const structuredContent = { items: members.map(([key, value]) => ({ [key]: value })) };
      const { data } = await give({ content: [text('sent')], structuredContent });
      expect(JSON.stringify(data) === JSON.stringify(structuredContent)).toBe(true);
    }),
    { numRuns: 25 },
  );
});

test('a long input arrives whole, wherever its surrogate pairs fall', async () => {
  const { call } = await start(handWritten());
  for (const lead of ['', 'x']) {
    const long = lead + '😀'.repeat(50_000);
    expect((await call('echo', { text: long })).text === long).toBe(true);
  }
});

test('four 6 MB images arrive in one result; a larger one and a fifth become notes', async () => {
  const { call, seen } = await start(
    handWritten(`const png = (size) => ({ type: 'image', mimeType: 'image/png', data: Buffer.alloc(size, '${PNG}', 'hex').toString('base64') });
      const MOST = 6 * 1024 * 1024;
      tools.shots = () => ({ content: [MOST + 1, MOST, MOST, MOST, MOST, 8].map(png) })`),
  );
  const result = await call('shots');
  expect(result.ok && result.images?.map(({ data }) => Buffer.byteLength(data, 'base64'))).toEqual(
    Array(4).fill(6 * 1024 * 1024),
  );
  expect(result.ok && result.text).toMatch(/over the limit.*\n.*at most 4/);
  expect(seen.logs).toEqual([]);
});

test('text survives whatever blocks stand beside it', async () => {
  const give = await giver();
  const type = fc.constantFrom('text', 'image', 'resource', 'resource_link', 'constructor');
  const value = fc.jsonValue({ maxDepth: 1 });
  const block = fc.oneof(value, fc.record({ type, text: value, data: value, resource: value, uri: value }));
  await fc.assert(
    fc.asyncProperty(fc.array(block), async (blocks) => {
      expect(await give({ content: [...blocks, text('kept')] })).toMatchObject({
        ok: true,
        text: expect.stringMatching(/kept$/),
      });
    }),
  );
});
