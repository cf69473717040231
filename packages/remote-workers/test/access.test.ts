import { on } from 'node:events';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { ToolResult } from '@plugyard/core';
import { Queue } from 'bullmq';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { dataOf } from '../../../test/examples/example-host.ts';
import { openCli } from '../../../test/support/cli.ts';
import { tempDir } from '../../../test/support/files.ts';
import { lacks } from '../../../test/support/programs.ts';
import { openCluster, VERSION } from './cluster.ts';
import { script, withClerk } from './plugins.ts';

type Cluster = Awaited<ReturnType<typeof openCluster>>;

/** Speaks for a worker, so that it can say what a real one would not. */
function dial({ url, workerToken }: Cluster, path: string) {
  const socket = new WebSocket(url + path, { headers: { authorization: `Bearer ${workerToken}` } });
  onTestFinished(() => socket.terminate());
  const messages = on(socket, 'message');
  return {
    socket,
    send: (message: object) => socket.send(JSON.stringify(message)),
    receive: async () => JSON.parse(String((await messages.next()).value[0])),
  };
}

async function openQueue(cluster: Cluster) {
  const { queue: name, worker } = await dial(
    cluster,
    `/worker/duty?name=stand-in&slots=1&version=${VERSION}`,
  ).receive();
  const queue = new Queue(name, { connection: cluster.redis.connect() });
  onTestFinished(() => queue.close());
  return { queue, worker };
}

describe.skipIf(lacks('redis-server'))('who may do what', () => {
  test("a worker's token can do nothing else", async () => {
    const { post, url, workerToken, api } = await openCluster({ workers: 0 });
    const headers = { authorization: `Bearer ${workerToken}` };
    const answers = await Promise.all([
      ...['tools/list', 'tools/call', 'secrets/list', 'workers/status', 'assets'].map((path) =>
        post(path, {}, workerToken),
      ),
      ...['/mcp', '/api/events', '/api/assets/any/content'].map((path) => fetch(url + path, { headers })),
    ]);
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([403]));
    await expect(api.tokens.create('narrow', { isWorker: true, readOnly: true })).rejects.toThrow('cannot be narrowed');
  });

  test("no other token can do a worker's job, not even the owner's", async () => {
    const { url, redis, api, token: ownerToken } = await openCluster({ workers: 0 });
    const refusals = [ownerToken, (await api.tokens.create('client')).token, 'wrong'].map(async (token) => {
      const { error } = await openCli({ PLUGYARD_TOKEN: token }).json('worker', '--queue', redis.url, '--daemon', url);
      return error.code;
    });
    expect(await Promise.all(refusals)).toEqual(['NOT_ALLOWED', 'NOT_ALLOWED', 'UNAUTHORIZED']);
  });

  test('a worker whose token is revoked is cut off, and exits', async () => {
    const { api, workers } = await openCluster();
    await api.tokens.revoke('rack');
    expect([await workers[0]?.exited, workers[0]?.log]).toEqual([1, expect.stringContaining('revoked')]);
  });

  test('a worker of another version is refused', async () => {
    const cluster = await openCluster({ workers: 0 });
    await expect(dial(cluster, '/worker/duty?name=old&slots=1&version=another').receive()).rejects.toThrow('422');
  });

  test('nothing that is written to Redis makes a worker run anything, or run it again', async () => {
    const cluster = await openCluster({ slots: 1 });
    const { runs, call, hold } = await withClerk(cluster);
    const { queue } = await openQueue(cluster);
    const release = hold('once');
    const once = call('write', 'once');
    await expect.poll(() => runs.size).toBe(1);
    const [ticket] = await queue.getRanges(['active']);
    release();
    await once;
    for (const jobId of [`${ticket}-again`, '__proto__', '../duty?x'])
      await queue.add('call', { tool: 'write', input: { url: 'die' } }, { jobId });
    expect(await call('read', 'after')).toMatchObject({ ok: true });
    expect([Object.fromEntries(runs), await queue.getWaitingCount()]).toEqual([{ once: 1, after: 1 }, 0]);
  });
});

describe.skipIf(lacks('redis-server'))('a worker that misbehaves', () => {
  async function standIn() {
    const cluster = await openCluster({ workers: 0 });
    await cluster.installRemote(script({ instance: { credentials: [{ key: 'TOKEN', required: false }] } }));
    const { queue, worker } = await openQueue(cluster);
    const claim = async () => {
      await expect.poll(() => queue.getWaitingCount()).toBe(1);
      const [ticket = ''] = await queue.getRanges(['wait']);
      await queue.remove(ticket);
      const job = dial(cluster, `/worker/job?worker=${worker}&ticket=${ticket}`);
      return { ...job, order: await job.receive() };
    };
    /** Answers the next call with one artifact, and hangs up in place of sending it unless `content` is given. */
    const answer = async ({ path = '/file', state = undefined as object | undefined, content = '' }) => {
      const job = await claim();
      job.send({ type: 'ready' });
      await job.receive();
      const artifacts = [{ name: 'file', source: { path } }];
      job.send({ type: 'reply', reply: { result: { ok: true, text: '' }, artifacts, state } });
      if (content) for (const bytes of [content, '']) job.socket.send(Buffer.from(bytes));
      else job.socket.close();
      return job.order;
    };
    const fileOf = async (result: ToolResult) =>
      String(await buffer(await cluster.api.assets.read(dataOf(result).asset_id)));
    return { call: cluster.call, claim, answer, fileOf };
  }

  test("cannot name a file of the daemon's machine", async () => {
    const { call, answer, fileOf } = await standIn();
    const result = call('demo__write');
    await answer({ path: join(tempDir({ local: 'of the daemon' }), 'local'), content: 'of the worker' });
    expect(await fileOf(await result)).toBe('of the worker');
  });

  test('loses a call that has not begun to the next worker, but not for ever', async () => {
    const { call, claim } = await standIn();
    const result = call('demo__write');
    for (let attempt = 0; attempt < 3; attempt++) (await claim()).send({ type: 'nonsense' });
    expect(await result).toMatchObject({
      error: { code: 'NO_WORKER', message: expect.stringContaining('makes 3') },
    });
  });

  test('by dying before its files have come does not lose the state, nor a read-only call', async () => {
    const { call, answer, fileOf } = await standIn();
    const written = call('demo__write');
    await answer({ state: { TOKEN: 'renewed-token' } });
    expect(await written).toMatchObject({ error: { code: 'DOWNLOAD_FAILED' } });
    const read = call('demo__read');
    expect(await answer({})).toMatchObject({ assignment: { secrets: { TOKEN: 'renewed-token' } } });
    await answer({ content: 'second time' });
    expect(await fileOf(await read)).toBe('second time');
  });
});
