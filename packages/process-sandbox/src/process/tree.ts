import { execFile } from 'node:child_process';
import { sendSignal, startTimeOf, treeOf } from './table.js';

/** A process and all that it started. */
export interface ProcessTree {
  /** Notes who belongs to it now, since nothing leads to a process once its parent has ended. */
  survey(): void;
  /** Asks all of it to end. */
  terminate(): void;
  kill(): void;
}

/** The tree of a process that leads its own group. It includes descendants that moved to another group. */
export function groupTree(leader: number, isLeaderAlive: () => boolean): ProcessTree {
  if (process.platform === 'win32') return windowsTree(leader, isLeaderAlive);
  const seen = new Map<number, string | undefined>();
  const survey = (): void => {
    if (isLeaderAlive()) for (const pid of treeOf(leader).slice(1)) seen.set(pid, startTimeOf(pid));
  };
  const signalAll = (signal: NodeJS.Signals): void => {
    survey();
    sendSignal(-leader, signal);
    for (const [pid, startTime] of seen) if (startTime && startTimeOf(pid) === startTime) sendSignal(-pid, signal);
  };
  return { survey, terminate: () => signalAll('SIGTERM'), kill: () => signalAll('SIGKILL') };
}

/** Windows has no polite signal for a program without a window: the end of stdin is its only notice. */
function windowsTree(root: number, isRootAlive: () => boolean): ProcessTree {
  return {
    survey() {},
    terminate() {},
    kill() {
      if (isRootAlive()) execFile('taskkill', ['/pid', String(root), '/t', '/f'], { windowsHide: true }, () => {});
    },
  };
}
