import { once } from 'node:events';
import { readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { isSleeping, processesWith, procFile, run, sandboxWith, shell, sleeper, startHost } from './support.ts';

async function hostWithSleeper() {
  const stateDir = tempDir();
  const sleep = sleeper();
  const spec = shell(`${sleep} & echo ready; wait`);
  const { host, nextLine } = startHost({ access: { read: [], write: [] }, stateDir, spec });
  onTestFinished(() => processesWith(sleep).forEach((pid) => isSleeping(sleep) && process.kill(pid)));
  await nextLine();
  await expect.poll(() => isSleeping(sleep)).toBe(true);

  async function killWithWatchdog() {
    const isOfHost = (pid: number) => procFile(pid, 'status').includes(`PPid:\t${host.pid}\n`);
    process.kill(processesWith('read -r line').find(isOfHost)!, 'SIGKILL');
    host.kill('SIGKILL');
    await once(host, 'exit');
  }
  return { stateDir, sleep, killWithWatchdog };
}

describe.skipIf(process.platform !== 'linux')('the next host on a home', () => {
  test('clears what a killed host left running', async () => {
    const { stateDir, sleep, killWithWatchdog } = await hostWithSleeper();
    await killWithWatchdog();
    expect(isSleeping(sleep)).toBe(true);
    sandboxWith({ stateDir });
    await expect.poll(() => processesWith(sleep)).toEqual([]);
    expect(readdirSync(stateDir)).toEqual([]);
  });

  test('leaves the processes of a live host alone', async () => {
    const { stateDir, sleep } = await hostWithSleeper();
    await run(sandboxWith({ stateDir }), shell('true'));
    expect(isSleeping(sleep)).toBe(true);
    expect(readdirSync(stateDir)).toHaveLength(1);
  });

  test('leaves a process alone that has a recorded pid but another start time', async () => {
    const { stateDir, sleep, killWithWatchdog } = await hostWithSleeper();
    await killWithWatchdog();
    const record = join(stateDir, readdirSync(stateDir)[0]!);
    renameSync(record, `${record}0`);
    await run(sandboxWith({ stateDir }), shell('true'));
    expect(isSleeping(sleep)).toBe(true);
    expect(readdirSync(stateDir)).toEqual([]);
  });
});
