import { execFile } from 'node:child_process';
import { type ProcessEntry, sendSignal, startTimeOf, treeOfGroup } from './table.js';

/** A process and all that it started. */
export interface ProcessTree {
  /** Notes who belongs to it now, since nothing leads to a process once its parent has ended. */
  survey?(): void;
  /** Asks all of it to end. */
  terminate?(): void;
  kill(): void;
  /** After `kill`, resolves when nothing of it runs any more. */
  ended?(): Promise<void>;
}

/** The tree of a process that leads its own group. It includes descendants that moved to another group. */
export function groupTree(leader: number): ProcessTree {
  const strays = new Map<number, ProcessEntry>();
  const survey = (): void => {
    if (!sendSignal(-leader, 0)) return;
    for (const entry of treeOfGroup(leader)) if (entry.group !== leader) strays.set(entry.pid, entry);
  };
  const signalAll = (signal: NodeJS.Signals): void => {
    survey();
    sendSignal(-leader, signal);
    for (const { pid, startTime } of strays.values()) if (startTimeOf(pid) === startTime) sendSignal(pid, signal);
  };
  return { survey, terminate: () => signalAll('SIGTERM'), kill: () => signalAll('SIGKILL') };
}

/** Windows has no polite signal for a program without a window: the end of stdin is its only notice. */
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
