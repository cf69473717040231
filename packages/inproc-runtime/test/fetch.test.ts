import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import { deferred, PlugyardError } from '@plugyard/core';
import { describe, expect, test } from 'vitest';
import { serve } from '../../../test/support/loopback.ts';
import { ISOLATIONS, type Options, startEvaluator } from './start.ts';

/** The plugin's requests for https://api.example all go to `handler`. */
async function startWithServer(handler: RequestListener, options?: Options) {
  const { url } = await serve(handler);
  const plugin = await startEvaluator({
    fetch: (target, init) => fetch(url + new URL(target).pathname, init),
    ...options,
  });
  return { ...plugin, url };
}

const echo: RequestListener = (request, response) => {
  void text(request).then((body) => response.end(JSON.stringify({ type: request.headers['content-type'], body })));
};

describe.each(ISOLATIONS)('in a %s', (isolation) => {
  test('a response is a standard one, and leaves nothing running', async () => {
    const { value, url, running, seen } = await startWithServer(
      (request, response) => {
        if (request.url === '/old') response.writeHead(302, { location: '/new' }).end();
        else if (request.url === '/empty') response.writeHead(204).end();
        else response.writeHead(404, 'Gone', { 'set-cookie': ['a=1', 'b=2'] }).end('é'.repeat(2e6));
      },
      { isolation },
    );
    const facts = await value(`
      const r = (await ctx.fetch(new URL('https://api.example/old'))).clone();
      const empty = await ctx.fetch('https://api.example/empty');
      console.log('fetched');
      return [r instanceof Response, r.ok, r.status, r.statusText, r.url, r.redirected, r.headers.getSetCookie(),
        (await r.text()) === 'é'.repeat(2e6), empty.body];`);
    expect(facts).toEqual([true, false, 404, 'Gone', `${url}/new`, true, ['a=1', 'b=2'], true, null]);
    await running.stop();
    expect(seen).toMatchObject({ findings: [], faults: [] });
  });
});

test('every standard kind of request body arrives', async () => {
  const { value } = await startWithServer(echo);
  const post = (body: string) =>
    value(`return (await ctx.fetch('https://api.example', { method: 'POST', body: ${body} })).json()`);
  expect(await post(`'é'`)).toEqual({ type: 'text/plain;charset=UTF-8', body: 'é' });
  expect(await post('new Uint8Array([0, 104, 105]).subarray(1)')).toEqual({ body: 'hi' });
  expect(await post('new Uint8Array(3e6).fill(97).buffer')).toEqual({ body: 'a'.repeat(3e6) });
  expect(await post(`new Blob(['hi'], { type: 'a/b' })`)).toEqual({ type: 'a/b', body: 'hi' });
  expect(await post(`new Blob(['h', 'i']).stream()`)).toEqual({ body: 'hi' });
  expect(await post(`new URLSearchParams({ q: 'a b' })`)).toMatchObject({ body: 'q=a+b' });
  expect(await post(`((form) => (form.set('q', 'hi'), form))(new FormData())`)).toEqual({
    type: expect.stringContaining('multipart/form-data; boundary='),
    body: expect.stringContaining('name="q"\r\n\r\nhi'),
  });
});

test('a body flows only as fast as it is read, and a cancel reaches its source', async () => {
  let pulls = 0;
  const cancelled = deferred();
  const endless = new ReadableStream({
    pull: (controller) => controller.enqueue(new Uint8Array(65_536).fill(++pulls)),
    cancel: () => cancelled.resolve(),
  });
  const { value } = await startEvaluator({ fetch: async () => new Response(endless) });
  await value(`globalThis.reader = (await ctx.fetch('https://api.example')).body.getReader()`);
  for (const expected of [1, 2, 3]) expect(await value('return (await reader.read()).value[0]')).toBe(expected);
  await value('await reader.cancel()');
  await cancelled.promise;
  expect(pulls).toBeLessThanOrEqual(6);
});

test.each(['head', 'body'])('an abort while waiting for the %s closes the connection', async (stage) => {
  const arrived = deferred<{ closed: Promise<unknown> }>();
  const { value } = await startWithServer((_, response) => {
    if (stage === 'body') response.write('half');
    arrived.resolve({ closed: once(response, 'close') });
  });
  await value(`
    globalThis.controller = new AbortController();
    const response = ctx.fetch('https://api.example', { signal: controller.signal });
    globalThis.outcome = response.then((r) => r.text()).catch((error) => error.name);
    ${stage === 'body' ? 'await response' : ''}`);
  const { closed } = await arrived.promise;
  expect(await value('controller.abort(); return outcome')).toBe('AbortError');
  await closed;
});

test('a stop closes a download, which the plugin does not take for complete', async () => {
  const closed = deferred();
  const { run, running, seen } = await startWithServer((_, response) =>
    response.on('close', closed.resolve).write('half'),
  );
  await run(`
    const outcome = (await ctx.fetch('https://api.example')).text().catch(() => 'cut off');
    ctx.onDispose(async () => ctx.log.info(await outcome));`);
  await running.stop();
  await closed.promise;
  expect(seen.logs).toEqual(['info: cut off']);
});

test('a refusal reaches the caller with its message and hint', async () => {
  const refusal = new PlugyardError('NETWORK_REFUSED', 'api.example is not listed.', { hint: 'List it.' });
  const { value } = await startEvaluator({ fetch: () => Promise.reject(refusal) });
  expect(await value(`await ctx.fetch('https://api.example')`)).toEqual({ ...refusal.toJSON(), code: 'TOOL_FAILED' });
  expect(await value(`return ctx.fetch('https://api.example').catch((error) => error.code)`)).toBe('NETWORK_REFUSED');
});
