import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { inspect } from 'node:util';
import { deferred } from '@plugyard/core';
import { createAddressPolicy, createGuardedFetch } from '@plugyard/sandboxed-fetch';
import { expect, onTestFinished, test, vi } from 'vitest';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';

/** `?to=URL&status=N` redirects, and any other request goes to `respond`. */
async function setUp(respond: (response: ServerResponse) => unknown = (response) => response.end('ok')) {
  const seen: { method?: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const handle = async (request: IncomingMessage, response: ServerResponse) => {
    seen.push({ method: request.method, headers: request.headers, body: await text(request) });
    const query = new URL(request.url!, 'http://x').searchParams;
    if (!query.has('to')) return void respond(response);
    response.writeHead(Number(query.get('status')), { location: query.get('to')! }).end();
  };
  const { port } = await serve((request, response) => void handle(request, response));
  const network = routeToLoopback(port, { 'inside.example': ['10.0.0.1'] });
  const guarded = createGuardedFetch(createAddressPolicy({ hosts: ['*.example'] }, network));
  onTestFinished(guarded.close);
  return { ...guarded, seen, dialed: network.dialed };
}

const via = (origin: string, to: string, status = 302) => `${origin}/?status=${status}&to=${encodeURIComponent(to)}`;

test('it gives a standard Response that streams', async () => {
  const open = deferred<ServerResponse>();
  const { fetch } = await setUp((response) => response.write('first', () => open.resolve(response)));
  const response = await fetch('http://a.example/');
  expect(response).toBeInstanceOf(Response);
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  expect((await reader.read()).value).toBe('first');
  (await open.promise).end('second');
  expect((await reader.read()).value).toBe('second');
});

test('connections are kept', async () => {
  const { fetch, dialed } = await setUp();
  for (let round = 0; round < 10; round++) await (await fetch('http://a.example/')).text();
  expect(dialed.length).toBeLessThanOrEqual(2);
});

test.each(['http://other.test/', 'http://inside.example/', 'http://127.0.0.1/'])(
  '%s is refused, directly and after a redirect',
  async (url) => {
    const { fetch, dialed } = await setUp();
    const refusal = { name: 'PlugyardError', code: 'NETWORK_REFUSED' };
    await expect(fetch(url)).rejects.toMatchObject(refusal);
    await expect(fetch(via('http://a.example', url))).rejects.toMatchObject(refusal);
    expect(new Set(dialed)).toEqual(new Set(['8.8.8.8:80']));
  },
);

test('only http and https are fetched', async () => {
  const { fetch } = await setUp();
  await expect(fetch('data:,x')).rejects.toMatchObject({ code: 'INPUT_INVALID' });
  await expect(fetch(via('http://a.example', 'file:///x'))).rejects.toThrow('not an http or https URL');
});

test('credentials stay with their origin, and stay off when a later hop returns', async () => {
  const { fetch, seen } = await setUp();
  const headers = {
    Authorization: 'Bearer t',
    'X-Api-Key': 'k',
    Cookie: 'c=1',
    'User-Agent': 'demo/1',
    Range: 'bytes=3-',
  };
  const url = via('http://a.example', via('http://a.example', via('http://b.example', 'http://a.example/end')));
  const response = await fetch(url, { headers });
  expect(response).toMatchObject({ url: 'http://a.example/end', redirected: true });
  const kept = ['Bearer t', 'k', 'c=1', 'demo/1', 'bytes=3-'];
  const stripped = [undefined, undefined, undefined, 'demo/1', 'bytes=3-'];
  const sent = seen.map((request) => Object.keys(headers).map((name) => request.headers[name.toLowerCase()]));
  expect(sent).toEqual([kept, kept, stripped, stripped]);
});

test.each([
  [301, 'post', 'GET', ''],
  [302, 'PUT', 'PUT', 'data'],
  [303, 'PUT', 'GET', ''],
  [307, 'POST', 'POST', 'data'],
  [308, 'POST', 'POST', 'data'],
])('a %i turns %s into %s', async (status, method, expected, body) => {
  const { fetch, seen } = await setUp();
  const init = { method, body: 'data', headers: { 'content-type': 'a/b' } };
  await fetch(via('http://a.example', '/end', status), init);
  await fetch(new Request(via('http://a.example', '/end', status), init));
  for (const request of [seen[1]!, seen[3]!]) {
    expect(request).toMatchObject({ method: expected, body });
    expect(request.headers['content-type']).toBe(body ? 'a/b' : undefined);
  }
});

test('a streamed body is sent, but not twice', async () => {
  const { fetch, seen } = await setUp();
  const init = { method: 'POST', body: new Blob(['data']).stream(), duplex: 'half' } as const;
  await expect(fetch(via('http://a.example', '/end', 307), init)).rejects.toThrow('streamed body');
  expect(seen).toMatchObject([{ body: 'data' }]);
});

test('the redirect option is honoured, and a loop ends', async () => {
  const { fetch } = await setUp((response) => response.writeHead(302, { location: '/' }).end());
  expect((await fetch('http://a.example/', { redirect: 'manual' })).headers.get('location')).toBe('/');
  await expect(fetch('http://a.example/', { redirect: 'error' })).rejects.toThrow('forbids');
  await expect(fetch('http://a.example/')).rejects.toThrow('more than 20 times');
});

test('neither a dispatcher nor a Host header gets round the guard', async () => {
  const { fetch, seen } = await setUp();
  const dispatch = vi.fn();
  await fetch('http://a.example/', { dispatcher: { dispatch } as never, headers: { Host: 'other.test' } });
  expect(dispatch).not.toHaveBeenCalled();
  expect(seen[0]!.headers.host).toBe('a.example');
});

test('userinfo is sent as Basic authentication, and no error repeats a secret', async () => {
  const { fetch, seen } = await setUp((response) => response.destroy());
  const failures = await Promise.allSettled([
    fetch('http://me:hush%40@a.example/hush?sig=hush'),
    fetch('http://me:hush@other.test/?sig=hush'),
    fetch('a.example/?sig=hush'),
    fetch('http://a.example/', { headers: { authorization: 'hush\nhush' } }),
  ]);
  expect(failures.map(({ status }) => status)).toEqual(Array(4).fill('rejected'));
  expect(inspect(failures, { depth: null })).not.toContain('hush');
  expect(seen[0]!.headers.authorization).toBe(`Basic ${btoa('me:hush@')}`);
});

test('a cancel rejects with its reason', async () => {
  const controller = new AbortController();
  const { fetch } = await setUp(() => controller.abort(new Error('enough')));
  await expect(fetch('http://a.example/', { signal: controller.signal })).rejects.toThrow(/^enough$/);
});

test('closing ends a running response and refuses the next request', async () => {
  const { fetch, close } = await setUp((response) => response.write('first'));
  const response = await fetch('http://a.example/');
  await close();
  await expect(response.text()).rejects.toThrow('terminated');
  await expect(fetch('http://a.example/')).rejects.toMatchObject({ code: 'CANCELLED' });
});
