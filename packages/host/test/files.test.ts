import { spawnSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Progress } from '@plugyard/host';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { OWNER, openHost } from '../../../test/support/host.ts';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';
import { mustSkip } from '../../../test/support/programs.ts';
import { dataOf, filesHolding, filesUnder, scriptPlugin } from './sample-plugins.ts';

const BYTES = randomBytes(400_000);
const SHA256 = createHash('sha256').update(BYTES).digest('hex');

describe('the library', () => {
  test('takes a file in, and gives the same bytes back', async () => {
    const { host } = await openHost();
    const dir = tempDir({ '猫 #1.png': BYTES, 'taken.png': 'mine' });
    const asset = await host.assets.add(join(dir, '猫 #1.png'));
    expect(await host.assets.list()).toMatchObject([
      { name: '猫 #1.png', mimeType: 'image/png', size: BYTES.length, origin: 'owner' },
    ]);
    expect(await buffer(await host.assets.read(asset.id, { start: 5, end: 9 }))).toEqual(BYTES.subarray(5, 10));

    const taken = join(dir, 'taken.png');
    await expect(host.assets.export(asset.id, taken)).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
    expect(readFileSync(taken, 'utf8')).toBe('mine');
    await host.assets.export(asset.id, taken, { overwrite: true });
    expect([readFileSync(taken).equals(BYTES), readdirSync(dir).length]).toEqual([true, 2]);

    await host.assets.remove(asset.id);
    await expect(host.assets.get(asset.id)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });

  test('a name is never a path', async () => {
    const { host } = await openHost();
    const dir = tempDir({ a: '' });
    const { id } = await host.assets.add(join(dir, 'a'), { name: '../../b\u001b.txt' });
    expect(await host.assets.export(id, dir)).toEqual({ path: join(dir, 'b.txt') });
  });
});

describe('files in', () => {
  const asset = { type: 'string', format: 'asset' };
  const properties = {
    one: asset,
    many: { type: 'array', items: asset },
    deep: { type: 'object', properties: { one: asset } },
  };
  const input_schema = { type: 'object', properties };

  async function withAsset(body: string, tool = {}) {
    const opened = await openHost();
    await opened.install(scriptPlugin(body, { tool: { input_schema, ...tool } }));
    const { id } = await opened.host.assets.add(join(tempDir({ 'talk.txt': 'hello' }), 'talk.txt'));
    return { ...opened, id };
  }

  test('arrive as copies under their own names, in arrays and nested objects too', async () => {
    const { host, call, id } = await withAsset(`
      const paths = [input.one, ...input.many, input.deep.one];
      const seen = paths.map((path) => path.split('/').pop() + ' ' + fs.readFileSync(path));
      for (const path of paths) fs.writeFileSync(path, 'spoilt');
      return { ok: true, output: { seen } };`);
    const { seen } = dataOf(await call('demo__run', { one: id, many: [id, id], deep: { one: id } }));
    expect(seen).toEqual(Array(4).fill('talk.txt hello'));
    expect(String(await buffer(await host.assets.read(id)))).toBe('hello');
    expect(await call('demo__run', { one: '/etc/hostname' })).toMatchObject({ error: { code: 'NOT_FOUND' } });
  });

  test.each([
    ['an answer', 'return { ok: true, output: {} };', undefined],
    ['a crash', 'process.exit(3);', 'SCRIPT_CRASHED'],
    ['a timeout', "await until('never');", 'TIMED_OUT'],
    ['a cancel', "fs.writeFileSync(data + '/began', ''); await until('never');", 'CANCELLED'],
  ])('are gone after %s', async (_, body, code) => {
    const { host, home, id } = await withAsset(body, code === 'TIMED_OUT' ? { timeout_seconds: 1 } : {});
    const stop = new AbortController();
    const result = host.tools.call('demo__run', { one: id }, { ...OWNER, signal: stop.signal });
    if (code === 'CANCELLED') {
      await expect.poll(() => existsSync(join(home, 'data/demo/began'))).toBe(true);
      stop.abort();
    }
    expect(await result).toMatchObject(code ? { error: { code } } : { ok: true });
    expect(filesUnder(home).filter((file) => file.endsWith('talk.txt'))).toEqual([]);
  });
});

describe('files out by path', () => {
  test('become assets, and the output names them', async () => {
    const { install, call } = await openHost();
    await install(
      scriptPlugin(`
        for (const name of ['a.txt', 'b.txt', 'c.txt']) fs.writeFileSync(out + '/' + name, name);
        const artifacts = [{ path: 'b.txt', page: 1 }, { path: 'c.txt', filename: 'd.txt', output: 'cover' }];
        return { ok: true, output: { artifact: { path: 'a.txt' }, artifacts } };`),
    );
    const result = await call('demo__run');
    const [a, b, d] = result.ok ? result.assets! : [];
    expect([a, b, d]).toMatchObject([{ name: 'a.txt', origin: 'demo__run' }, { name: 'b.txt' }, { name: 'd.txt' }]);
    expect(dataOf(result)).toEqual({
      asset_id: a!.id,
      asset_name: 'a.txt',
      assets: [
        { asset_id: b!.id, asset_name: 'b.txt', page: 1 },
        { asset_id: d!.id, asset_name: 'd.txt' },
      ],
      asset_ids: [b!.id, d!.id],
      cover: d!.id,
    });
  });

  test('must really lie in the output folder', async () => {
    const { host, install, call } = await openHost();
    await install(
      scriptPlugin(
        `fs.symlinkSync(input.target, out + '/link'); return { ok: true, output: { artifact: { path: 'link' } } };`,
      ),
    );
    const target = join(tempDir({ private: 'x' }), 'private');
    expect(await call('demo__run', { target })).toMatchObject({ error: { code: 'REPLY_INVALID' } });
    expect(await host.assets.list()).toEqual([]);
  });
});

describe('files out by address', () => {
  /** Its plugin hands over one signed link for each of `input.paths`. Every name leads to the one server on loopback. */
  async function withServer(
    handler: RequestListener,
    { permissions = ['network:drive'], home = join(tempDir(), 'home') } = {},
  ) {
    const network = routeToLoopback((await serve(handler)).port);
    const opened = await openHost({ network, home });
    const body = `
      const link = (path) => ({ url: 'http://drive.example' + path + '?sign=s' + 4711 * 2, headers: { Cookie: 'c' + 4711 * 2 }, filename: 'f.bin' });
      return { ok: true, output: { artifacts: (input.paths ?? ['/f']).map(link) } };`;
    await opened.install(scriptPlugin(body, { permissions }));
    const leftovers = () => [
      ...filesUnder(join(home, 'assets')),
      ...filesUnder(join(home, 'tmp')).filter((file) => file.includes('artifacts')),
    ];
    return { ...opened, network, leftovers };
  }

  test('a download that is cut off three times resumes, and ends with the right bytes', async () => {
    const starts: number[] = [];
    const { host } = await withServer((request, response) => {
      const start = Number(/\d+/.exec(request.headers.range ?? '0')![0]);
      const range = start ? { 'content-range': `bytes ${start}-${BYTES.length - 1}/${BYTES.length}` } : {};
      response.writeHead(start ? 206 : 200, {
        etag: '"1"',
        'accept-ranges': 'bytes',
        'content-length': BYTES.length - start,
        ...range,
      });
      if (starts.push(start) > 3) response.end(BYTES.subarray(start));
      else response.write(BYTES.subarray(start, start + 100_000), () => request.socket.end());
    });
    const progress: Progress[] = [];
    const result = await host.tools.call('demo__run', {}, { ...OWNER, onProgress: (step) => progress.push(step) });
    const stored = await buffer(await host.assets.read(dataOf(result).asset_id));
    expect(createHash('sha256').update(stored).digest('hex')).toBe(SHA256);
    expect([starts.length, starts.at(-1)! > 0, progress.at(-1)?.fraction]).toEqual([4, true, 1]);
  });

  test.each([200, 403])('its headers and signed link reach the server only (status %i)', async (status) => {
    const seen: string[] = [];
    const { host, home, call } = await withServer((request, response) => {
      seen.push(`${request.url} ${request.headers.cookie}`);
      response.writeHead(status).end('x');
    });
    const result = await call('demo__run');
    expect([result.ok, seen]).toEqual([status === 200, ['/f?sign=s9422 c9422']]);
    expect(JSON.stringify([result, await host.calls.list(), await host.plugins.logs('demo')])).not.toMatch(
      /sign=|"c9422/,
    );
    await host.close();
    expect(filesHolding(home, 'sign=s9422')).toEqual([]);
  });

  test('a plugin with no network gets no download', async () => {
    const { call, network } = await withServer((_, response) => response.end(), { permissions: [] });
    expect(await call('demo__run')).toMatchObject({ error: { code: 'NETWORK_REFUSED' } });
    expect(network.dialed).toEqual([]);
  });

  test('when one of several fails, none is kept', async () => {
    const { call, leftovers } = await withServer(({ url }, response) =>
      response.writeHead(url?.startsWith('/a') ? 200 : 404).end('x'),
    );
    expect(await call('demo__run', { paths: ['/a', '/b'] })).toMatchObject({ error: { code: 'DOWNLOAD_FAILED' } });
    expect(leftovers()).toEqual([]);
  });

  test('a cancel leaves no half asset', async () => {
    const { host, leftovers } = await withServer((_, response) =>
      response.writeHead(200, { 'content-length': 1e6 }).write(BYTES),
    );
    const stop = new AbortController();
    const result = await host.tools.call(
      'demo__run',
      {},
      { ...OWNER, signal: stop.signal, onProgress: () => stop.abort() },
    );
    expect([result, leftovers(), await host.assets.list()]).toMatchObject([{ error: { code: 'CANCELLED' } }, [], []]);
  });

  test('a full disk leaves no half asset, and the host goes on', async ({ skip }) => {
    const disk = tempDir();
    const cannotMount = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'tmpfs', disk]).status !== 0;
    skip(mustSkip(cannotMount, 'Only root can mount a small disk'), 'It needs root.');
    onTestFinished(() => void spawnSync('umount', ['--lazy', disk]));
    const { call, leftovers } = await withServer(
      ({ url }, response) => {
        response.write(url?.startsWith('/small') ? 'x' : Buffer.alloc(8e6));
        response.end();
      },
      { home: join(disk, 'home') },
    );
    expect(await call('demo__run')).toMatchObject({ error: { code: 'DISK_FULL' } });
    expect(leftovers()).toEqual([]);
    expect(await call('demo__run', { paths: ['/small'] })).toMatchObject({ assets: [{ size: 1 }] });
  });
});

test('a streaming script reports progress, and hears of a cancel through its file', async () => {
  const { host, home, install } = await openHost();
  const body = `
    console.log(JSON.stringify({ event: 'progress', progress: 0.5, message: 'Half' }));
    await until(env.MOSAEL_PLUGIN_CANCEL_FILE);
    fs.writeFileSync(data + '/tidied', '');
    return { ok: false, error: 'Stopped.' };`;
  await install(scriptPlugin(body, { tool: { stream: true } }));
  const stop = new AbortController();
  const onProgress = (progress: Progress) => stop.abort(progress);
  expect(await host.tools.call('demo__run', {}, { ...OWNER, signal: stop.signal, onProgress })).toMatchObject({
    error: { code: 'CANCELLED' },
  });
  expect(stop.signal.reason).toEqual({ fraction: 0.5, message: 'Half' });
  await expect.poll(() => existsSync(join(home, 'data/demo/tidied'))).toBe(true);
});
