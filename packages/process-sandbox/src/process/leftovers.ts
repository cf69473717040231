import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { lazy } from '@plugyard/core';
import { startTimeOf } from './table.js';
import { groupTree } from './tree.js';

/** An empty file whose name is all there is to say, so that it is never seen half written. */
const RECORD_NAME = /^host-(\d+)-(\w+)\.group-(\d+)-(\w+)$/;
/** Keeps the latest list of groups, and kills them when its input ends, as it does however the host dies. */
const WATCHDOG_SCRIPT = 'while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -s KILL -- $groups';

const liveGroups = new Set<number>();
const hostStartTime = lazy(() => startTimeOf(process.pid));

const watchdog = lazy((): Writable | undefined => {
  const child = spawn('/bin/sh', ['-c', WATCHDOG_SCRIPT], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  child.on('error', () => {}).unref();
  return child.stdin?.on('error', () => {});
});

/**
 * Sees to it that an unjailed process group does not outlive this host: a watchdog kills it at once, and should that
 * be killed too, a record lets the next host do it. Returns the function to call when the group has ended.
 */
export function guardGroup(stateDir: string, leader: number): () => void {
  if (process.platform === 'win32') return () => {};
  const record = join(stateDir, `host-${process.pid}-${hostStartTime()}.group-${leader}-${startTimeOf(leader)}`);
  liveGroups.add(leader);
  tellWatchdog();
  bestEffort(() => writeFileSync(record, ''));
  return () => {
    liveGroups.delete(leader);
    tellWatchdog();
    bestEffort(() => rmSync(record));
  };
}

/** Kills what dead hosts left running. A pid that now belongs to another process is left alone. */
export function clearLeftovers(stateDir: string): void {
  bestEffort(() => {
    mkdirSync(stateDir, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(stateDir)) {
      const [, host, hostStart, leader, leaderStart] = RECORD_NAME.exec(name) ?? [];
      if (!host || startTimeOf(Number(host)) === hostStart) continue;
      if (startTimeOf(Number(leader)) === leaderStart) groupTree(Number(leader), () => true).kill();
      rmSync(join(stateDir, name), { force: true });
    }
  });
}

function tellWatchdog(): void {
  watchdog()?.write(`${[...liveGroups].map((leader) => -leader).join(' ')}\n`);
}

/** The records only back up the watchdog, so a full disk is no reason to fail a plugin. */
function bestEffort(step: () => void): void {
  try {
    step();
  } catch {}
}
