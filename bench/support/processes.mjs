// Whole process trees, as Linux shows them in /proc.
import { readdirSync, readFileSync } from 'node:fs';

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

export function kill(pids) {
  for (const pid of pids) unlessEnded(() => process.kill(pid, 'SIGKILL'));
}

function field(pid, file, name) {
  const text = unlessEnded(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')) ?? '';
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(text)?.[1] ?? 0);
}

function unlessEnded(work) {
  try {
    return work();
  } catch (error) {
    if (!['ENOENT', 'ESRCH'].includes(error.code)) throw error;
  }
}
