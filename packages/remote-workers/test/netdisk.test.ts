import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { examplePath } from '../../../test/examples/example-host.ts';
import { startOauthFront, startWebdav } from '../../../test/examples/webdav.ts';
import type { Files } from '../../../test/support/files.ts';
import { lacks } from '../../../test/support/programs.ts';
import { openCluster } from './cluster.ts';

async function netdiskOnWorkers(workers: number, files: Files) {
  const [cluster, { dir, port }] = await Promise.all([openCluster({ workers }), startWebdav(files)]);
  const front = await startOauthFront(port);
  const id = await cluster.installRemote(examplePath('netdisk'));
  const settings = {
    WEBDAV_URL: `http://127.0.0.1:${front.port}/dav/`,
    OAUTH_TOKEN_URL: `http://127.0.0.1:${front.port}/token`,
    OAUTH_CLIENT_ID: 'app',
    OAUTH_CLIENT_SECRET: 'app-secret',
    OAUTH_REFRESH_TOKEN: 'refresh-token-0',
  };
  for (const [key, value] of Object.entries(settings)) await cluster.api.settings.set(id, key, value);
  await cluster.api.plugins.grant(id, { hosts: [`127.0.0.1:${front.port}`] });
  return { ...cluster, ...front, dir, list: (path = '/') => cluster.call(`${id}__list`, { path }) };
}

describe.skipIf(lacks('redis-server') || lacks('rclone'))('netdisk on three workers', () => {
  test('runs its workflow and renews its tokens, and Redis sees nothing of either', async () => {
    const subtitle = '1\n00:00:01,000 --> 00:00:02,000\nHello there\n';
    const { api, redis, installRemote, list, issued, dir } = await netdiskOnWorkers(3, {
      'films/第 2 集.srt': subtitle,
    });
    await installRemote(examplePath('subtitles'));
    const commands: string[][] = [];
    const monitor = await redis.connect().monitor();
    monitor.on('monitor', (_, words: string[]) => commands.push(words));

    const file = examplePath('netdisk/workflow.yaml');
    const inputs = { path: '/films/第 2 集.srt', shift_seconds: 2, folder: '/films/shifted' };
    const run = await api.workflows.run({ text: readFileSync(file, 'utf8'), file }, { inputs });
    expect(run.nodes.filter(({ status }) => status !== 'succeeded')).toEqual([]);
    expect(readFileSync(join(dir, 'films/shifted/第 2 集.vtt'), 'utf8')).toContain('00:00:03.000 --> 00:00:04.000');

    issued.isExpired = true;
    const results = await Promise.all([list(), list(), list()]);
    expect([results.map(({ ok }) => ok), issued.count]).toEqual([[true, true, true], 2]);
    issued.isExpired = true;
    expect(await list('/nowhere')).toMatchObject({ error: { code: 'TOOL_FAILED' } });
    expect([(await list()).ok, issued.count]).toEqual([true, 3]);
    expect(JSON.stringify([results, await api.calls.list()])).not.toMatch(/-token-\d/);

    monitor.disconnect();
    const added = commands.filter(([name, key]) => name === 'HMSET' && /:[\da-f]{32}-\d+$/.test(key ?? ''));
    expect(added.length).toBeGreaterThanOrEqual(8);
    expect(commands.flat().join(' ')).not.toMatch(/-token-\d|app-secret|films|Hello there|netdisk/);
  });

  test('calls that wait long for a worker still spend a single-use token once', async () => {
    const { list, issued, addWorker, api } = await netdiskOnWorkers(0, {});
    const results = Promise.all([list(), list()]);
    // Longer than a turn lasts: the second call must not be let into the queue with the token of the first.
    const longerThanATurn = Date.now() + 6000;
    await expect.poll(() => Date.now()).toBeGreaterThan(longerThanATurn);
    expect((await api.workers.status()).queue?.depth).toBe(1);
    await addWorker();
    expect([(await results).map(({ ok }) => ok), issued.count]).toEqual([[true, true], 1]);
  });
});
