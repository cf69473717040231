import { execFile } from 'node:child_process';
import { type ProcessEntry, sendSignal, startTimeOf, treeOfGroup } from './table.js';

/** A process and all that it started. */
export interface ProcessTree {
  /** Records its current members, since a process cannot be found once its parent has ended. */
  snapshot?(): void;
  /** Sends SIGTERM to the whole tree. */
  terminate?(): void;
  kill(): void;
  /** After `kill`, resolves when nothing of it runs any more. */
  ended?(): Promise<void>;
}

/** The tree of a process that leads its own group. It includes descendants that moved to another group. */
export function groupTree(leader: number): ProcessTree {
  const escaped = new Map<number, ProcessEntry>();
  const snapshot = (): void => {
    if (!sendSignal(-leader, 0)) return;
    for (const entry of treeOfGroup(leader)) if (entry.group !== leader) escaped.set(entry.pid, entry);
  };
  const signalAll = (signal: NodeJS.Signals): void => {
    snapshot();
    sendSignal(-leader, signal);
    for (const { pid, startTime } of escaped.values()) if (startTimeOf(pid) === startTime) sendSignal(pid, signal);
  };
  return { snapshot, terminate: () => signalAll('SIGTERM'), kill: () => signalAll('SIGKILL') };
}

/** Windows has no graceful signal for a program without a window, so closing stdin is its only warning. */
export function windowsTree(root: number, isRootAlive: () => boolean): ProcessTree {
  return {
    kill() {
      if (!isRootAlive()) return;
      execFile('taskkill', ['/pid', String(root), '/t', '/f'], { windowsHide: true }, (error) => {
        if (error && isRootAlive()) sendSignal(root, 'SIGKILL');
      });
    },
  };
}
