import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { availableParallelism, getPriority } from 'node:os';
import { join } from 'node:path';
import { deferred } from '@plugyard/core';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { lacks } from '../../../test/support/programs.ts';
import { linesOf, processesWith, run, sandboxWith, shell, sleeper } from './support.ts';

test.for(['stdout', 'stderr'])('a process that prints to %s in a loop is slowed, and can be stopped', async (pipe) => {
  const warned = deferred<string>();
  const flood = await sandboxWith({ onWarning: warned.resolve }).spawn(
    shell(pipe === 'stdout' ? 'yes' : 'yes >&2', { onStderr: () => {} }),
  );
  flood.stdout.resume();
  expect(await warned.promise).toContain('slowed down');
  expect(await flood.stop(0)).toMatchObject({ signal: 'SIGKILL' });
});

test('answers are not slowed, however large they are', async () => {
  const warnings: string[] = [];
  const server = await sandboxWith({ onWarning: (message) => warnings.push(message) }).spawn(
    shell('while read request; do head -c 40000000 /dev/zero; echo; done'),
  );
  server.stdout.on('data', (chunk: Buffer) => chunk.at(-1) === 0x0a && server.stdout.emit('answer'));
  for (let round = 0; round < 4; round++) {
    server.stdin.write('a request of some length\n');
    await once(server.stdout, 'answer');
  }
  expect(warnings).toEqual([]);
});

describe.skipIf(lacks('bwrap'))('a jail', () => {
  test('runs below the host, as a process outside one does', async () => {
    for (const jail of [{}, undefined]) {
      const child = await sandboxWith({ jail }).spawn(shell('read go; nice'));
      child.stdin.end('\n');
      expect(Number(await linesOf(child.stdout)())).toBe(Math.min(getPriority() + 5, 19));
    }
  });

  test('is ended when it has too many processes, and its modest sibling stays', async () => {
    const sandbox = sandboxWith({ jail: { processLimit: 20 } });
    const modest = await sandbox.spawn(shell('cat'));
    const sleep = sleeper();
    const { description } = await run(sandbox, shell(`for n in $(seq 30); do ${sleep} & done; wait`));
    expect(description).toBe('went over its limit of 20 processes');
    expect(processesWith(sleep)).toEqual([]);
    expect(await modest.stop(50_000)).toMatchObject({ code: 0 });
  });

  test('drops to the lowest priority when it crowds the CPU', async () => {
    const warned = deferred<string>();
    const loops = `for n in $(seq ${2 * availableParallelism() + 1}); do while :; do :; done & done`;
    const crowd = await sandboxWith({ jail: {}, onWarning: warned.resolve }).spawn(shell(`${loops}; read go; nice`));
    expect(await warned.promise).toContain('lowest priority');
    crowd.stdin.end('\n');
    expect(await linesOf(crowd.stdout)()).toBe('19');
  });

  test('is ended past its data limit, and starts again once there is room', async () => {
    const dir = tempDir();
    const sandbox = sandboxWith({ access: { read: [], write: [dir] }, jail: { data: { folders: [dir], limitMb: 5 } } });
    const grow = `while :; do n=$((n+1)); head -c 2000000 /dev/urandom > ${dir}/$n; sleep 0.1; done`;
    expect((await run(sandbox, shell(grow))).description).toBe('went over its 5 MB of data');
    await expect(run(sandbox, shell('true'))).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
    for (const name of readdirSync(dir)) rmSync(join(dir, name));
    expect(await run(sandbox, shell('true'))).toMatchObject({ code: 0 });
  });
});
