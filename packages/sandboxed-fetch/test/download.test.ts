import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { gzipSync } from 'node:zlib';
import { createAddressPolicy, type DownloadOptions, download, getBytes } from '@plugyard/sandboxed-fetch';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';

type Step = (response: ServerResponse, request: IncomingMessage) => unknown;

const LINK = 'http://api.example/file?sig=hush';
const sha256 = (bytes: string | Buffer) => createHash('sha256').update(bytes).digest('hex');

const reply =
  (status: number, body: string | Buffer = '', headers: OutgoingHttpHeaders = {}): Step =>
  (response) =>
    response.writeHead(status, headers).end(body);

/** Promises `abcdef`, and hangs up after `abc`. */
const cutOff =
  (headers: OutgoingHttpHeaders = { etag: '"v1"' }): Step =>
  (response) =>
    response.writeHead(200, { 'content-length': 6, ...headers }).write('abc', () => response.socket!.end());

/** A server that takes one step for each request, and repeats the last. */
async function setUp(...steps: Step[]) {
  const seen: IncomingHttpHeaders[] = [];
  const pauses: number[] = [];
  const { port } = await serve((request, response) => {
    steps[Math.min(seen.push(request.headers), steps.length) - 1]!(response, request);
  });
  const dir = tempDir();
  const destination = join(dir, 'file');
  const policy = createAddressPolicy({ hosts: ['*.example'] }, routeToLoopback(port));
  const after = (delayMs: number, task: () => void) => {
    pauses.push(delayMs);
    task();
    return () => {};
  };
  const run = (options: Partial<DownloadOptions> = {}) =>
    download(LINK, { policy, destination, maxBytes: 1e8, clock: { now: Date.now, after }, ...options });
  const failure = async (options?: Partial<DownloadOptions>) => {
    const error = await run(options).then(
      () => expect.unreachable(),
      (thrown) => thrown,
    );
    expect(readdirSync(dir)).toEqual([]);
    expect(inspect(error, { depth: null })).not.toContain('hush');
    return error;
  };
  return { run, failure, seen, pauses, policy, destination, saved: () => readFileSync(destination, 'utf8') };
}

describe('resuming', () => {
  test('a download that is cut off again and again ends with the right SHA-256', async () => {
    const whole = randomBytes(9_000_001);
    const { run, seen, destination } = await setUp((response, { headers }) => {
      const start = Number(/\d+/.exec(headers.range ?? '0'));
      const range = `bytes ${start}-${whole.length - 1}/${whole.length}`;
      const head = { etag: '"v1"', 'content-type': 'video/mp4', 'content-length': whole.length - start };
      response.writeHead(start ? 206 : 200, start ? { ...head, 'content-range': range } : head);
      response.write(whole.subarray(start, start + 1_300_000), () => response.socket?.end());
    });
    const onProgress = vi.fn();
    expect(await run({ onProgress })).toEqual({ size: whole.length, contentType: 'video/mp4' });
    expect(sha256(readFileSync(destination))).toBe(sha256(whole));
    expect(seen.length).toBeGreaterThanOrEqual(7);
    expect(onProgress).toHaveBeenLastCalledWith({ receivedBytes: whole.length, totalBytes: whole.length });
  });

  const rest = { 'content-range': 'bytes 3-5/6' };
  test.each([
    ['the rest', [reply(206, 'def', rest)]],
    ['the whole file', [reply(200, 'abcdef')]],
    ['the rest under status 200', [reply(200, 'def', rest)]],
    ['more than was asked for', [reply(206, 'bcdef', { 'content-range': 'bytes 1-5/6' })]],
    [
      'less',
      [reply(206, 'd', { 'content-range': 'bytes 3-3/6' }), reply(206, 'ef', { 'content-range': 'bytes 4-5/6' })],
    ],
    ['a part after a gap', [reply(206, 'ef', { 'content-range': 'bytes 4-5/6' }), reply(200, 'abcdef')]],
    ['a part of a changed file', [reply(206, 'XYZ', { ...rest, etag: '"v2"' }), reply(200, 'abcdef')]],
    ['a part that is not labelled', [reply(206, 'def'), reply(200, 'abcdef')]],
    ['status 416', [reply(416), reply(200, 'abcdef')]],
  ])('the file is right when the resume is answered with %s', async (_, steps) => {
    const { run, saved, seen } = await setUp(cutOff(), ...steps);
    expect(await run()).toMatchObject({ size: 6 });
    expect(saved()).toBe('abcdef');
    expect(seen[1]).toMatchObject({ range: 'bytes=3-', 'if-range': '"v1"' });
  });

  test('a file that cannot be told from a changed one starts again', async () => {
    const { run, saved, seen } = await setUp(cutOff({ etag: 'W/"v1"' }), reply(200, 'ABCDEF'));
    await run();
    expect([saved(), seen[1]!.range]).toEqual(['ABCDEF', undefined]);
  });

  test('a resume starts from the original link, and says when that has expired too', async () => {
    const toSigned = reply(302, '', { location: 'http://files.example/?sig=hush' });
    const { failure, seen } = await setUp(toSigned, cutOff(), reply(403));
    expect((await failure()).message).toContain('the link has expired');
    expect(seen[2]).toMatchObject({ host: 'api.example', range: 'bytes=3-' });
  });

  test('a server that falls silent is tried again', async () => {
    const stall: Step = (response) => response.writeHead(200, { 'content-length': 6, etag: '"v1"' }).write('abc');
    const { run, saved } = await setUp(() => {}, stall, reply(200, 'abcdef'));
    await run({ idleTimeoutMs: 300 });
    expect(saved()).toBe('abcdef');
  });

  test('a busy server is waited for as it asks, but not for ever', async () => {
    const { failure, pauses } = await setUp(reply(429, '', { 'retry-after': 7 }), reply(503));
    expect((await failure()).message).toContain('status 503');
    expect(pauses).toEqual([7000, 500, 2000, 5000]);
    expect(await (await setUp(reply(429, '', { 'retry-after': 3600 }))).failure()).toMatchObject({
      code: 'RATE_LIMITED',
    });
  });
});

describe('failing', () => {
  test('an error page at another origin gets no credentials and is not kept', async () => {
    const { failure, seen } = await setUp(
      reply(302, '', { location: 'http://files.example/' }),
      reply(400, '<Error/>'),
    );
    const headers = { Authorization: 'hush', 'X-Api-Key': 'hush', 'User-Agent': 'demo/1', Range: 'bytes=3-' };
    expect(await failure({ headers })).toMatchObject({
      code: 'DOWNLOAD_FAILED',
      message: expect.stringContaining('400'),
    });
    expect(seen).toMatchObject([{ authorization: 'hush' }, { 'user-agent': 'demo/1', range: 'bytes=3-' }]);
    expect(JSON.stringify(seen[1])).not.toContain('hush');
  });

  test('every hop passes the guard and the rule for plain http', async () => {
    const undeclared = await setUp(reply(302, '', { location: 'http://other.test/' }));
    expect(await undeclared.failure()).toMatchObject({ code: 'NETWORK_REFUSED' });
    const plain = await setUp(reply(302, '', { location: 'http://files.example/' }));
    expect((await plain.failure({ plainHttpOrigins: ['http://api.example'] })).message).toContain('not encrypted');
    expect(plain.seen).toHaveLength(1);
  });

  test.each<[string, Step]>([
    ['states its size', (response) => response.writeHead(200, { 'content-length': 11 }).flushHeaders()],
    ['does not', (response) => response.write('x'.repeat(11))],
  ])('a file over the limit is refused when the server %s', async (_, step) => {
    expect(await (await setUp(step)).failure({ maxBytes: 10 })).toMatchObject({ code: 'LIMIT_EXCEEDED' });
  });

  test('a header that cannot be sent is not quoted', async () => {
    const { failure } = await setUp(reply(200));
    expect(await failure({ headers: { authorization: 'hush\n' } })).toMatchObject({ code: 'INPUT_INVALID' });
  });

  test('a cancel leaves no file', async () => {
    const controller = new AbortController();
    const { failure } = await setUp((response) => response.write('abc'));
    const onProgress = () => controller.abort('enough');
    expect(await failure({ signal: controller.signal, onProgress })).toBe('enough');
  });

  test('a full disk leaves no file and is not tried again', async () => {
    const { failure, seen } = await setUp(reply(200, Buffer.alloc(5_000_000)));
    const handle = await open(import.meta.filename);
    await handle.close();
    const full = Object.assign(new Error('no space'), { code: 'ENOSPC' });
    const spy = vi.spyOn(Object.getPrototypeOf(handle), 'appendFile').mockRejectedValue(full);
    onTestFinished(() => spy.mockRestore());
    expect(await failure()).toMatchObject({ code: 'DISK_FULL' });
    expect(seen).toHaveLength(1);
  });

  test('an earlier file at the destination survives', async () => {
    const { run, saved, destination } = await setUp(cutOff(), reply(404));
    writeFileSync(destination, 'earlier');
    await expect(run()).rejects.toThrow('404');
    expect(saved()).toBe('earlier');
  });
});

test('an archive that is labelled as gzip encoding is saved as it arrived', async () => {
  const archive = gzipSync('content');
  const { run, seen, destination } = await setUp(reply(200, archive, { 'content-encoding': 'gzip' }));
  await run();
  expect(readFileSync(destination)).toEqual(archive);
  expect(seen[0]!['accept-encoding']).toBe('identity');
});

test('a body in small chunks of unstated length arrives whole', async () => {
  const parts = Array.from({ length: 300 }, (_, index) => randomBytes(1 + ((index * 7919) % 40_000)));
  const { run, destination } = await setUp((response) => {
    for (const part of parts) response.write(part);
    response.end();
  });
  await run();
  expect(sha256(readFileSync(destination))).toBe(sha256(Buffer.concat(parts)));
});

test('a small document comes with its status, headers and final address', async () => {
  const { policy } = await setUp(
    reply(302, '', { location: '/moved' }),
    reply(403, gzipSync('why'), { 'content-encoding': 'gzip' }),
  );
  const { status, url, bytes, header } = await getBytes(LINK, { policy, maxBytes: 100 });
  expect([status, url.pathname, String(bytes), header('content-encoding')]).toEqual([403, '/moved', 'why', 'gzip']);
});

test.each([reply(200, 'x'.repeat(101)), reply(200, gzipSync('x'.repeat(101)), { 'content-encoding': 'gzip' })])(
  'a small document is bounded, compressed or not',
  async (step) => {
    const { policy } = await setUp(step);
    await expect(getBytes(LINK, { policy, maxBytes: 100 })).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  },
);
