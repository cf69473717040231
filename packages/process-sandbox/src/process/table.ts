import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { lazy } from '@plugyard/core';

const PS_TIMEOUT_MS = 2000;

/** A file under /proc, or nothing when its process has gone. These reads never wait for a disk. */
export function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

export function listProc(path: string): string[] {
  try {
    return readdirSync(`/proc/${path}`);
  } catch {
    return [];
  }
}

const bootId = lazy(() => readProc('sys/kernel/random/boot_id').slice(0, 8));

/** Tells a live process from every other that had or will have its pid. Letters and digits only. */
export function startTimeOf(pid: number): string | undefined {
  if (process.platform !== 'linux') return ps('-o', 'lstart=', '-p', String(pid)).replace(/\W/g, '') || undefined;
  const stat = readProc(`${pid}/stat`);
  // The fields follow the program's name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return stat && fields[0] !== 'Z' ? `${bootId()}${fields[19]}` : undefined;
}

/** `root` and all that descends from it, parents first. */
export function treeOf(root: number): number[] {
  const findChildren = process.platform === 'linux' ? childrenOf : childrenByPs();
  const tree = new Set([root]);
  for (const pid of tree) for (const child of findChildren(pid)) tree.add(child);
  return [...tree];
}

/** Linux only. */
export function childrenOf(pid: number): number[] {
  return listProc(`${pid}/task`).flatMap((thread) => numbersIn(readProc(`${pid}/task/${thread}/children`)));
}

/** Signals a process, or with a negative `pid` its group. One that has gone is no error. */
export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {}
}

function childrenByPs(): (pid: number) => number[] {
  const rows = ps('-A', '-o', 'pid=', '-o', 'ppid=').split('\n').map(numbersIn);
  return (parent) => rows.flatMap(([pid, ppid]) => (pid && ppid === parent ? [pid] : []));
}

function ps(...args: string[]): string {
  try {
    const env = { LC_ALL: 'C', TZ: 'UTC' };
    return execFileSync('/bin/ps', args, { encoding: 'utf8', env, stdio: 'pipe', timeout: PS_TIMEOUT_MS });
  } catch {
    return '';
  }
}

function numbersIn(text: string): number[] {
  return text.match(/\d+/g)?.map(Number) ?? [];
}
