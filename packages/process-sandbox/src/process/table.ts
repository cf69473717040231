import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { lazy, tryOr } from '@plugyard/core';

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  /** Tells this process from every other that had or will have its pid. Letters and digits only. */
  startTime: string;
}

const PS_TIMEOUT_MS = 2000;
const bootId = lazy(() => readProc('/proc/sys/kernel/random/boot_id').slice(0, 8));

/** Undefined once the process has ended. */
export function startTimeOf(pid: number): string | undefined {
  return (process.platform === 'linux' ? entryInProc(pid) : entriesByPs('-p', String(pid))[0])?.startTime;
}

/** The members of a process group and all that descends from them, whichever group it moved to. */
export function treeOfGroup(group: number): ProcessEntry[] {
  const all =
    process.platform === 'linux'
      ? numberedEntries('/proc').flatMap((pid) => entryInProc(pid) ?? [])
      : entriesByPs('-A');
  const tree = new Set(all.filter((entry) => entry.group === group));
  for (const { pid } of tree) for (const entry of all) if (entry.parent === pid) tree.add(entry);
  return [...tree];
}

/** Signals a process, or with a negative `pid` its group. Returns whether there was one. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  return tryOr(false, () => process.kill(pid, signal));
}

/** A file of a proc file system, or nothing when its process has gone. These reads never wait for a disk. */
export function readProc(path: string): string {
  return tryOr('', () => readFileSync(path, 'utf8'));
}

export function numberedEntries(folder: string): number[] {
  return tryOr([], () => readdirSync(folder).map(Number).filter(Number.isInteger));
}

function entryInProc(pid: number): ProcessEntry | undefined {
  const stat = readProc(`/proc/${pid}/stat`);
  // The fields follow the program's name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!stat || fields[0] === 'Z') return undefined;
  return { pid, parent: Number(fields[1]), group: Number(fields[2]), startTime: `${bootId()}${fields[19]}` };
}

function entriesByPs(...selection: string[]): ProcessEntry[] {
  const args = [...selection, ...['pid=', 'ppid=', 'pgid=', 'lstart='].flatMap((column) => ['-o', column])];
  const env = { LC_ALL: 'C', TZ: 'UTC' };
  const table = tryOr('', () =>
    execFileSync('/bin/ps', args, { encoding: 'utf8', env, stdio: 'pipe', timeout: PS_TIMEOUT_MS }),
  );
  return [...table.matchAll(/^ *(\d+) +(\d+) +(\d+) (.+)$/gm)].map(([, pid, parent, group, started = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    startTime: started.replace(/\W/g, ''),
  }));
}
