import { writeFileSync } from 'node:fs';
import { constants, getPriority, setPriority } from 'node:os';
import { numberedEntries } from './table.js';

const { PRIORITY_BELOW_NORMAL, PRIORITY_LOW } = constants.priority;
/** A third of the host's weight. Windows has nothing between normal and 10. */
const STEPS_BELOW_HOST = process.platform === 'win32' ? PRIORITY_BELOW_NORMAL : 5;

/** For a process that has just started. Its children inherit this. */
export function runBelowHost(pid: number): void {
  setNice([pid], Math.min(getPriority() + STEPS_BELOW_HOST, PRIORITY_LOW));
}

/** On Linux, where each thread has a priority of its own. Only root could undo this. */
export function runLast(pid: number): void {
  setNice(numberedEntries(`/proc/${pid}/task`), PRIORITY_LOW);
}

/** Where Linux schedules by session, a thread's value counts only within its own, so the session gets it too. */
function setNice(threads: number[], nice: number): void {
  try {
    for (const thread of threads) setPriority(thread, nice);
    if (process.platform === 'linux') writeFileSync(`/proc/${threads[0]}/autogroup`, String(nice));
  } catch {
    // It has ended. Or the kernel has no such groups, or has let this user change one within the last 100 ms.
  }
}
