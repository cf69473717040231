import { KeyProxy, placeholderFor } from '@plugyard/bound-keys';
import { createAddressPolicy, createGuardedFetch } from '@plugyard/sandboxed-fetch';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../../test/support/loopback.ts';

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
  const { url, port } = await serve((_request, response) => {
    // Each write is a chunk of its own in HTTP's chunked encoding.
    for (const chunk of chunks) response.write(chunk);
    response.end();
  });
  const [key, hosts] = ['sk-sk-9fQ2/V7mL+pR4tY8', [`127.0.0.1:${port}`]];
  const placeholder = placeholderFor(key, 'seed');
  const proxy = new KeyProxy([{ name: 'KEY', key, placeholder, hosts }]);
  const { fetch, close } = createGuardedFetch(proxy.applyTo(createAddressPolicy({ granted: hosts })));
  onTestFinished(close);

  const spelled = (spell: (text: string) => string) => [spell(key), spell(placeholder)];
  const part = fc.constantFrom(
    ...[String, encodeURIComponent, (text: string) => Buffer.from(text).toString('hex')].map(spelled),
    ...['s', 'sk-', key.slice(0, -1), '\n', ' text '].map((text) => [text, text]),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(part), fc.integer({ min: 1, max: 50 }), async (parts, size) => {
      const [sent, expected] = [0, 1].map((side) => parts.map((pair) => pair[side]).join(''));
      chunks = sent!.match(new RegExp(`.{1,${size}}`, 'gs')) ?? [];
      expect(await (await fetch(url)).text()).toBe(expected);
    }),
  );
});
