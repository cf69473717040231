import type { ChildProcess } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { PlugyardError, type ProcessExit } from '@plugyard/core';

export type ExitStatus = Pick<ProcessExit, 'code' | 'signal'>;

/** A process that has started. Its pipes raise no error when it goes. */
export interface Child {
  pid: number;
  pipeAt(descriptor: number): Duplex;
  isAlive: () => boolean;
  exit: Promise<ExitStatus>;
}

export function adopt(child: ChildProcess, pid: number): Child {
  for (const pipe of child.stdio) pipe?.on('error', () => {});
  return {
    pid,
    pipeAt: (descriptor) => child.stdio[descriptor] as Duplex,
    isAlive: () => child.exitCode === null && child.signalCode === null,
    exit: new Promise((resolve) => child.once('exit', (code, signal) => resolve({ code, signal }))),
  };
}

/** Takes only the system's code for the failure, since a spawn error's own text and fields quote the arguments. */
export function startFailure(program: string, systemCode = 'no reason was given'): PlugyardError {
  return new PlugyardError('START_FAILED', `${program} could not be started (${systemCode}).`, {
    hint:
      systemCode === 'ENOENT'
        ? 'Install the interpreter that its first line names, and save the file with Unix line endings.'
        : 'Check that it is a program for this machine, and that the machine has memory and processes to spare.',
  });
}
