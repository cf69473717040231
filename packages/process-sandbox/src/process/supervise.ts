import { type PluginProcess, type ProcessExit, type ProcessSpec, withDeadline } from '@plugyard/core';
import type { Child, ExitStatus } from './child.js';
import { drain, HeldPipe } from './output.js';
import { followStderr } from './stderr.js';
import type { ProcessTree } from './tree.js';

const DEFAULT_GRACE_MS = 2000;
/** The part of the grace in which a process may end by itself, on seeing the end of its stdin. */
const UNSIGNALLED_SHARE = 0.25;

/** Makes a started child keep the promises of `PluginProcess`. */
export function supervise(child: Child, spec: ProcessSpec, tree: ProcessTree): PluginProcess {
  const stdin = child.pipeAt(0);
  const stdout = new HeldPipe(child.pipeAt(1), { writable: false });
  const stderrTail = followStderr(child.pipeAt(2), spec.onStderr);
  const channel = spec.channel ? new HeldPipe(child.pipeAt(3), { writable: true }) : undefined;

  const exited = child.exit.then(async (status): Promise<ProcessExit> => {
    tree.kill();
    await Promise.all([stdout.drain(), channel?.drain(), drain(child.pipeAt(2))]);
    return { ...status, description: describeExit(status) };
  });

  const exitsWithin = (waitMs: number): Promise<boolean> => withDeadline(child.exit.then(Boolean), waitMs, () => false);

  async function stop(graceMs = DEFAULT_GRACE_MS): Promise<ProcessExit> {
    if (!child.isAlive()) return exited;
    tree.survey();
    stdin.end();
    if (graceMs > 0 && !(await exitsWithin(graceMs * UNSIGNALLED_SHARE))) {
      tree.terminate();
      await exitsWithin(graceMs * (1 - UNSIGNALLED_SHARE));
    }
    if (child.isAlive()) tree.kill();
    return exited;
  }

  return { stdin, stdout, ...(channel && { channel }), exited, stderrTail, stop };
}

function describeExit({ code, signal }: ExitStatus): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}
