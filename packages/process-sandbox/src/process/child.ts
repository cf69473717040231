import type { ChildProcess } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { lazy, PlugyardError, type ProcessExit } from '@plugyard/core';

export interface Command {
  file: string;
  args: readonly string[];
  cwd: string;
  env: Record<string, string>;
  /** Descriptors 3 and up: a new pipe, none, or one of the host's. */
  extraStdio: readonly ('pipe' | 'ignore' | number)[];
}

export type ExitStatus = Pick<ProcessExit, 'code' | 'signal'>;

export interface Child {
  pid: number;
  pipeAt(descriptor: number): Duplex;
  isAlive: () => boolean;
  exit: Promise<ExitStatus>;
}

const loadExeca = lazy(() => import('execa'));

/** Starts a process as the leader of a new session, so that it has a group of its own and no terminal. */
export async function startChild({ file, args, cwd, env, extraStdio }: Command): Promise<Child> {
  const { execa } = await loadExeca();
  const running = execa(file, args, {
    cwd,
    env,
    extendEnv: false,
    stdio: ['pipe', 'pipe', 'pipe', ...extraStdio] as ['pipe', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    buffer: false,
    cleanup: false,
    reject: false,
  });
  if (running.pid === undefined) {
    // execa's own message quotes the arguments, which may hold a secret.
    const { code = 'an invalid argument' } = await running;
    throw new PlugyardError('START_FAILED', `${file} could not be started in ${cwd} (${code}).`, {
      hint: 'Check that the folder and the interpreter exist, and that the machine has memory and processes to spare.',
    });
  }
  const child = running as unknown as ChildProcess;
  for (const pipe of child.stdio) pipe?.on('error', () => {});
  return {
    pid: running.pid,
    pipeAt: (descriptor) => child.stdio[descriptor] as Duplex,
    isAlive: () => child.exitCode === null && child.signalCode === null,
    exit: new Promise((resolve) => child.once('exit', (code, signal) => resolve({ code, signal }))),
  };
}
