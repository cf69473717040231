import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { openCli, startServing } from '../../../test/support/cli.ts';
import { tempDir } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { mercuryManifest } from '../../../test/support/manifests.ts';
import { lacks } from '../../../test/support/programs.ts';
import { freePort } from '../../../test/support/loopback.ts';
import { startRedis } from './cluster.ts';
import { script } from './plugins.ts';

test.skipIf(lacks('redis-server'))('an owner sets up a worker with the CLI, before Redis is up', async () => {
  const [cli, redis] = [openCli(), await startRedis()];
  await redis.kill();
  await cli.run('plugins', 'install', tempDir(script()), '--yes');
  expect((await cli.run('plugins', 'remote', 'demo', 'on')).stdout).toContain('it runs here: no daemon with a queue');
  expect(await cli.json('call', 'demo__read')).toMatchObject({ ok: true });

  const { url } = await startServing(cli, '--queue', redis.url);
  const { token } = await cli.json('tokens', 'create', 'rack', '--worker');
  const worker = openCli({ PLUGYARD_TOKEN: token, PLUGYARD_QUEUE: redis.url }).start([
    'worker',
    '--daemon',
    url,
    '--slots',
    '3',
  ]);
  const exited = once(worker, 'exit');
  onTestFinished(() => void worker.kill('SIGKILL'));
  await expect.poll(async () => (await cli.run('doctor')).stdout).toMatch(/failed +queue[^]*0 of 3 slots in use/);
  await redis.start();
  expect(await cli.json('call', 'demo__read')).toMatchObject({ ok: true });
  expect((await cli.run('doctor')).stdout).toMatch(
    /ok +queue +redis:\/\/127\.0\.0\.1:\d+ answers\. 0 calls are waiting/,
  );
  expect((await cli.run('plugins', 'info', 'demo')).stdout).toMatch(/Remote +Its tools run on the workers/);
  expect((await cli.run('tokens', 'list')).stdout).toContain('as a worker');
  worker.kill();
  expect(await exited).toEqual([0, null]);
});

test('a wrong option is named, and a password in it is not', async () => {
  const cli = openCli({ PLUGYARD_TOKEN: 'a-token' });
  const [queue, daemon] = [`redis://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const cases = [
    ['not a Redis URL', 'serve', '--port', '0', '--queue', 'http://:hunter2@127.0.0.1'],
    ['not a Redis URL', 'worker', '--daemon', daemon, '--queue', 'redis://:hunter2/x@127.0.0.1'],
    ['without a login', 'worker', '--daemon', 'http://me:hunter2@127.0.0.1', '--queue', queue],
    ['from 1 to 32 slots', 'worker', '--daemon', daemon, '--queue', queue, '--slots', 'many'],
  ];
  for (const [words, ...args] of cases) {
    const { code, stderr } = await cli.run(...args);
    expect([code, stderr, stderr.includes('hunter2')]).toEqual([1, expect.stringContaining(words ?? ''), false]);
  }
  expect((await openCli().run('worker', '--daemon', daemon, '--queue', queue)).stderr).toContain('PLUGYARD_TOKEN');
});

test('a plugin that needs this machine stays, and says why', async () => {
  const { host } = await openHost();
  const server = { command: 'node', args: ['index.mjs'] };
  const cases = {
    'an in-process plugin': { id: 'module' },
    'a channel': { id: 'channel', server, contributes: { channel: { type: 'whatsapp' } } },
  };
  for (const [reason, fields] of Object.entries(cases)) {
    await host.plugins.install(tempDir({ 'mercury-plugin.json': mercuryManifest(fields), 'index.mjs': '' }), {
      start: false,
    });
    await expect(host.plugins.setRemote(fields.id, true)).rejects.toThrow(`cannot run on workers: ${reason}`);
  }

  const read = [tempDir()];
  await host.plugins.install(tempDir(script()));
  await host.plugins.grant('demo', { read });
  await expect(host.plugins.setRemote('demo', true)).rejects.toThrow(`the folder ${read[0]} is granted`);
  await host.plugins.revoke('demo', { read });
  await host.plugins.setRemote('demo', true);
  await expect(host.plugins.grant('demo', { read })).rejects.toThrow('cannot run on workers');
});

test('BullMQ is loaded only by a daemon that has a queue', async () => {
  const loadsBullMq = async (queue?: object) => {
    const options = { home: tempDir(), version: '0', port: 0, queue };
    const program = `import { createRequire } from 'node:module';
      import { startDaemon } from '@plugyard/host-daemon';
      const daemon = await startDaemon({ ...${JSON.stringify(options)}, log: { level: 'silent', stream: process.stderr } });
      await daemon.close();
      console.log(Object.keys(createRequire(import.meta.url).cache).some((file) => /bullmq|ioredis/.test(file)));`;
    const cwd = fileURLToPath(new URL('../../../test', import.meta.url));
    return JSON.parse(
      (await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], { cwd })).stdout,
    );
  };
  expect([await loadsBullMq(), await loadsBullMq({ url: `redis://127.0.0.1:${await freePort()}` })]).toEqual([
    false,
    true,
  ]);
});
