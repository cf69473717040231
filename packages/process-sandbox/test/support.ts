import { spawn } from 'node:child_process';
import { cpSync, lchownSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { ProcessSpec, Sandbox } from '@plugyard/core';
import { createSandbox, type SandboxOptions } from '@plugyard/process-sandbox';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';

export const PATH = '/usr/bin:/bin';
export const NOBODY = 65534;

export function sandboxWith(options: Partial<SandboxOptions> = {}) {
  const sandbox = createSandbox({ access: { read: [], write: [] }, stateDir: tempDir(), ...options });
  onTestFinished(() => sandbox.close());
  return sandbox;
}

export function shell(script: string, overrides: Partial<ProcessSpec> = {}): ProcessSpec {
  return { command: 'sh', args: ['-c', script], cwd: '/', ...overrides, env: { PATH, ...overrides.env } };
}

export function node(script: string, overrides: Partial<ProcessSpec> = {}): ProcessSpec {
  return { command: process.execPath, args: ['--input-type=module', '-e', script], cwd: '/', env: {}, ...overrides };
}

/** Runs a process to its end. */
export async function run(sandbox: Sandbox, spec: ProcessSpec) {
  const running = await sandbox.spawn(spec);
  const [stdout, exit] = await Promise.all([text(running.stdout), running.exited]);
  return { ...exit, stdout: stdout.trim(), stderr: running.stderrTail() };
}

/** Each call of the function returned gives the next line. */
export function linesOf(stream: Readable) {
  const lines = createInterface({ input: stream })[Symbol.asyncIterator]();
  return async () => (await lines.next()).value as string;
}

let sleepers = 0;

/** A command that sleeps for minutes, and that `processesWith` can tell from any other. */
export function sleeper() {
  return `sleep 300.${process.pid}0${++sleepers}1`;
}

/** The pids of live processes with `part` in their command line. */
export function processesWith(part: string) {
  return readdirSync('/proc')
    .filter((pid) => /^\d+$/.test(pid) && procFile(pid, 'cmdline').includes(part))
    .map(Number);
}

export function isSleeping(command: string) {
  return processesWith(command).some((pid) => procFile(pid, 'cmdline').startsWith('sleep'));
}

export function procFile(pid: number | string, name: string) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8').replaceAll('\0', ' ');
  } catch {
    return '';
  }
}

/** Runs `host-main.ts` as a process of its own. It is bundled into a folder that any user can read. */
export function startHost(job: object, { uid, heldFile }: { uid?: number; heldFile?: number } = {}) {
  const dir = tempDir();
  const main = join(dir, 'dist/host.mjs');
  mkdirSync(join(dir, 'dist'));
  cpSync(join(import.meta.dirname, '../bundled'), join(dir, 'bundled'), { recursive: true });
  buildSync({
    entryPoints: [join(import.meta.dirname, 'host-main.ts')],
    outfile: main,
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  });
  giveTo(uid, dir);
  const held = heldFile === undefined ? [] : [...Array<'ignore'>(37).fill('ignore'), heldFile];
  const host = spawn(process.execPath, [main], {
    cwd: '/',
    uid,
    gid: uid,
    stdio: ['pipe', 'pipe', 'inherit', ...held],
  });
  onTestFinished(() => void host.kill('SIGKILL'));
  host.stdin!.end(JSON.stringify(job));
  return { host, nextLine: linesOf(host.stdout!) };
}

export function giveTo(uid: number | undefined, dir: string) {
  if (uid === undefined) return;
  for (const path of ['.', ...readdirSync(dir, { recursive: true, encoding: 'utf8' })]) {
    lchownSync(join(dir, path), uid, uid);
  }
}
