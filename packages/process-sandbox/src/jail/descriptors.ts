import { openSync } from 'node:fs';
import { lazy } from '@plugyard/core';
import { numberedEntries, readProc } from '../process/table.js';

const CLOSE_ON_EXEC = 0o2000000;

/** Descriptors that the host inherited from its parent. Node and bubblewrap would both pass them on. */
const inherited = lazy(() =>
  numberedEntries('/proc/self/fdinfo').filter((descriptor) => {
    const flags = /^flags:\s*(\d+)/m.exec(readProc(`/proc/self/fdinfo/${descriptor}`))?.[1];
    return flags !== undefined && !(Number.parseInt(flags, 8) & CLOSE_ON_EXEC);
  }),
);

const nullDevice = lazy(() => openSync('/dev/null', 'r'));

/** A child's `stdio` with pipes at these descriptors, and /dev/null in place of each that it would inherit. */
export function stdioWith(pipes: readonly number[]): ('pipe' | 'ignore' | number)[] {
  const length = Math.max(...pipes, ...inherited()) + 1;
  return Array.from({ length }, (_, descriptor) => {
    if (pipes.includes(descriptor)) return 'pipe';
    return inherited().includes(descriptor) ? nullDevice() : 'ignore';
  });
}
