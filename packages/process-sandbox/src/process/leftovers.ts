import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { lazy, tryOr } from '@plugyard/core';
import type { Child } from './child.js';
import { startTimeOf } from './table.js';
import { groupTree } from './tree.js';

/** A record is an empty file with all of its data in its name, so that it is never seen half written. */
const RECORD_NAME = /^host-(\d+)-(\w+)\.group-(\d+)-(\w+)$/;
/** Keeps the latest list of groups, and kills them when its input ends, as it does however the host dies. */
const WATCHDOG_SCRIPT = 'while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -s KILL -- $groups';

const liveGroups = new Set<number>();
const hostStartTime = lazy(() => startTimeOf(process.pid));

/** The watchdog's stdin. It runs only while there are groups, so that a host that has closed leaves no process. */
let watchdog: Writable | undefined;

function startWatchdog(): Writable | undefined {
  const child = spawn('/bin/sh', ['-c', WATCHDOG_SCRIPT], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  child.on('error', () => {}).unref();
  return child.stdin?.on('error', () => {});
}

/** Has a watchdog kill the child's process group as soon as this host is gone. */
export function guardGroup({ pid, exit }: Child): void {
  liveGroups.add(pid);
  tellWatchdog();
  void exit.then(() => {
    liveGroups.delete(pid);
    tellWatchdog();
  });
}

/** Leaves a record by which the next host can kill the child's group, should the watchdog die with this one. */
export function recordGroup({ pid, exit }: Child, stateDir: string): void {
  const record = join(stateDir, `host-${process.pid}-${hostStartTime()}.group-${pid}-${startTimeOf(pid)}`);
  bestEffort(() => writeFileSync(record, ''));
  void exit.then(() => bestEffort(() => unlinkSync(record)));
}

/** Kills what dead hosts left running. A pid that now belongs to another process is left alone. */
export function clearLeftovers(stateDir: string): void {
  bestEffort(() => {
    mkdirSync(stateDir, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(stateDir)) {
      const [, host, hostStart, leader, leaderStart] = RECORD_NAME.exec(name) ?? [];
      if (!host || startTimeOf(Number(host)) === hostStart) continue;
      if (startTimeOf(Number(leader)) === leaderStart) groupTree(Number(leader)).kill();
      rmSync(join(stateDir, name), { force: true });
    }
  });
}

function tellWatchdog(): void {
  watchdog ??= startWatchdog();
  watchdog?.write(`${[...liveGroups].map((leader) => -leader).join(' ')}\n`);
  if (liveGroups.size > 0) return;
  watchdog?.end();
  watchdog = undefined;
}

/** The records only back up the watchdog, so a full disk is no reason to fail a plugin. */
function bestEffort(step: () => void): void {
  tryOr(undefined, step);
}
