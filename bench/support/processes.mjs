// Whole process trees, as Linux shows them in /proc.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** The processes and all their descendants. */
export function treeOf(roots) {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => ({ pid: Number(pid), parent: field(pid, 'status', 'PPid') }));
  const tree = new Set(roots);
  for (const parent of tree) for (const child of all) if (child.parent === parent) tree.add(child.pid);
  return [...tree];
}

/** The proportional set size, in which a page that several processes share counts once in all. */
export function pssMegabytes(pids) {
  return (pids.reduce((sum, pid) => sum + field(pid, 'smaps_rollup', 'Pss'), 0) * 1024) / 1e6;
}

/** Resolves when they have ended. Freeing their memory keeps the kernel busy, which would slow what is timed next. */
export async function kill(pids) {
  for (const pid of pids) unlessEnded(() => process.kill(pid, 'SIGKILL'));
  const isRunning = (pid) => /^State:\s*[^Z\s]/m.test(read(pid, 'status')) || field(pid, 'status', 'Threads') > 1;
  while (pids.some(isRunning)) await sleep(10);
}

function field(pid, file, name) {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(read(pid, file))?.[1] ?? 0);
}

function read(pid, file) {
  return unlessEnded(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')) ?? '';
}

function unlessEnded(work) {
  try {
    return work();
  } catch (error) {
    if (!['ENOENT', 'ESRCH'].includes(error.code)) throw error;
  }
}
