import { availableParallelism } from 'node:os';
import { runLast } from '../process/priority.js';
import { numberedEntries, readProc, treeOfGroup } from '../process/table.js';
import type { JailedProcess } from './launch.js';

/** A plugin with more busy processes than this only takes turns from others, and gets no more done. */
const MAX_BUSY = 2 * availableParallelism();
/** More than a browser has. With this many, one process that never rests is enough. */
const CROWD = 64;
/** Polls in a row, so that a burst such as a browser's start does not count. */
const BUSY_POLLS = 10;
/** bubblewrap's own. */
const INIT = 1;

/** Ends the largest of a plugin's jails if together they have too many processes, and demotes one that crowds the CPU. */
export class ProcessLimit {
  readonly #limit: number;
  readonly #busyPolls = new WeakMap<JailedProcess, number>();

  constructor(limit: number) {
    this.#limit = limit;
  }

  poll(jails: readonly JailedProcess[]): void {
    const counted = jails
      .map((jail) => ({ jail, pids: numberedEntries(`${jail.root}/proc`).filter((pid) => pid !== INIT) }))
      .sort((a, b) => b.pids.length - a.pids.length);
    if (counted.reduce((sum, { pids }) => sum + pids.length, 0) > this.#limit)
      return counted[0]?.jail.abort(`went over its limit of ${this.#limit} processes`);
    for (const { jail, pids } of counted) this.#demoteIfBusy(jail, pids);
  }

  #demoteIfBusy(jail: JailedProcess, pids: number[]): void {
    const polls = this.#busyPolls.get(jail) ?? 0;
    if (polls === BUSY_POLLS) return;
    const isRunning = (pid: number): boolean => /\) R [^)]*$/.test(readProc(`${jail.root}/proc/${pid}/stat`));
    const busy = pids.length > Math.min(MAX_BUSY, CROWD) ? pids.filter(isRunning).length : 0;
    this.#busyPolls.set(jail, busy > (pids.length > CROWD ? 0 : MAX_BUSY) ? polls + 1 : 0);
    if (this.#busyPolls.get(jail) !== BUSY_POLLS) return;
    for (const { pid } of treeOfGroup(jail.group)) runLast(pid);
    jail.spec.onWarning?.(
      `The plugin keeps ${busy} of its ${pids.length} processes busy, so it has the lowest priority until it starts again.`,
    );
  }
}
