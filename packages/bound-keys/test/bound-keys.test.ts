import type { RequestListener } from 'node:http';
import { gzipSync } from 'node:zlib';
import { KeyProxy, placeholderFor } from '@plugyard/bound-keys';
import { createAddressPolicy, createGuardedFetch } from '@plugyard/sandboxed-fetch';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../../test/support/loopback.ts';

const KEY = 'sk-sk-9fQ2/V7mL+pR4tY8';
const PLACEHOLDER = placeholderFor(KEY, 'seed');

/** Starts a server that `key` is bound to, and gives the function that fetches from it. */
async function serveBound(handler: RequestListener, key = KEY) {
  const { url, port } = await serve(handler);
  const hosts = [`127.0.0.1:${port}`];
  const proxy = new KeyProxy([{ name: 'KEY', key, placeholder: placeholderFor(key, 'seed'), hosts }]);
  const { fetch, close } = createGuardedFetch(proxy.applyTo(createAddressPolicy({ granted: hosts })));
  onTestFinished(close);
  return () => fetch(url);
}

test.each([
  ['sk-proj-Zq81mXv0LpT4rYw7Bn3K', /^sk-proj-[^\W_]{20}$/],
  ['sk-ant-api03-Zq81-Xv0L_T4rYw7Bn3K', /^sk-ant-api03-[^\W_]{20}$/],
  ['github_pat_11ABCDEFG0_q81mXv0Lp', /^github_pat_[^\W_]{20}$/],
  ['AIzaSyZq81mXv0LpT4rYw7Bn', /^AIza[^\W_]{20}$/],
  ['0123456789abcdef0123', /^[\da-f]{20}$/],
  ['abcdef12-3456-4789-8abc-def012345678', /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/],
  ['open-sesame', /^[^\W_]{11}$/],
])('the placeholder for %s has its shape', (key, shape) => {
  expect(placeholderFor(key, 'seed')).toMatch(shape);
  expect(placeholderFor(key, 'seed')).not.toBe(placeholderFor(key, 'another'));
});

test('a placeholder says nothing of the secret part of its key', () => {
  const placeholders = fc
    .sample(fc.stringMatching(/^9Z[\w-]{22}$/))
    .map((rest) => placeholderFor(`sk-${rest}`, 'seed'));
  expect(new Set(placeholders).size).toBe(1);
});

test('a key is taken out of an answer wherever its chunks are split, and nothing else changes', async () => {
  let chunks: string[] = [];
  const get = await serveBound((_request, response) => {
    // Each write is a chunk of its own in HTTP's chunked encoding.
    for (const chunk of chunks) response.write(chunk);
    response.end();
  });
  const spelled = (spell: (text: string) => string) => [spell(KEY), spell(PLACEHOLDER)];
  const part = fc.constantFrom(
    ...[String, encodeURIComponent, (text: string) => Buffer.from(text).toString('hex')].map(spelled),
    ...['s', 'sk-', KEY.slice(0, -1), '\n', ' text '].map((text) => [text, text]),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(part), fc.integer({ min: 1, max: 50 }), async (parts, size) => {
      const [sent, expected] = [0, 1].map((side) => parts.map((pair) => pair[side]).join(''));
      chunks = sent!.match(new RegExp(`.{1,${size}}`, 'gs')) ?? [];
      expect(await (await get()).text()).toBe(expected);
    }),
  );
});

test('an answer arrives whole though its server has closed the connection before it is read', async () => {
  const body = gzipSync(Buffer.alloc(3e7));
  const get = await serveBound(({ socket }) => {
    socket.write(`HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: ${body.length}\r\n\r\n`);
    socket.end(body);
  });
  expect((await (await get()).arrayBuffer()).byteLength).toBe(3e7);
});

test("a download keeps its length, and the bytes of its file's name", async () => {
  const disposition = 'attachment; filename="第 2 集.srt"';
  const get = await serveBound(
    ({ socket }) => socket.end(`HTTP/1.1 200 OK\r\nContent-Length: 2\r\nContent-Disposition: ${disposition}\r\n\r\nhi`),
    'a-key-with-one-spelling',
  );
  const { headers } = await get();
  expect(headers.get('content-length')).toBe('2');
  expect(Buffer.from(headers.get('content-disposition')!, 'latin1').toString()).toBe(disposition);
});
