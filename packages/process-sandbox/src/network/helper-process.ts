import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { withDeadline } from '@plugyard/core';
import { diagnose } from '../jail/unavailable.js';
import { followStderr } from '../process/stderr.js';

/** A helper program for a jail, ours or the system's. It has an empty environment, and ends when the host does. */
export interface HelperProcess {
  child: ChildProcess;
  ended: Promise<void>;
  /** Waits for `answer`. Rejects with `SANDBOX_UNAVAILABLE` if the program ends or hangs instead. */
  expect<T>(answer: Promise<T>): Promise<T>;
  /** Lets the host exit while the program runs. */
  unref(): void;
  stop(): Promise<void>;
}

const ANSWER_TIMEOUT_MS = 20_000;

export function startHelper([file, ...args]: readonly [string, ...string[]], { ipc = false } = {}): HelperProcess {
  const child = spawn(file, args, {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', ipc ? 'ipc' : 'ignore'],
  });
  let failure = '';
  child.on('error', (error) => {
    failure = error.message;
  });
  child.stdin?.on('error', () => {});
  const stderrTail = child.stderr ? followStderr(child.stderr, undefined) : () => '';
  const ended = new Promise<void>((resolve) => child.once('close', () => resolve()));
  const fail = (): never => {
    throw diagnose(stderrTail() || failure);
  };

  return {
    child,
    ended,
    expect: (answer) => withDeadline(Promise.race([answer, ended.then(fail)]), ANSWER_TIMEOUT_MS, fail),
    unref() {
      for (const handle of [child, child.channel, ...(child.stdio as unknown as (Socket | null)[])]) handle?.unref();
    },
    stop() {
      child.stdin?.destroy();
      child.kill('SIGKILL');
      return withDeadline(ended, ANSWER_TIMEOUT_MS, () => {});
    },
  };
}
