import { type PluginProcess, type ProcessExit, type ProcessSpec, withDeadline } from '@plugyard/core';
import type { Child, ExitStatus } from './child.js';
import { drain, BufferedPipe } from './output.js';
import { Pace } from './pace.js';
import { followStderr } from './stderr.js';
import type { ProcessTree } from './tree.js';

const DEFAULT_GRACE_MS = 2000;
/** The share of the grace period in which a process may end by itself, on seeing the end of its stdin. */
const UNSIGNALLED_SHARE = 0.25;

/** Wraps a started child as a `PluginProcess`. */
export function supervise(child: Child, spec: ProcessSpec, tree: ProcessTree, explain = explainExit): PluginProcess {
  const stdin = child.pipeAt(0);
  const pace = new Pace(spec.channel ? [stdin, child.pipeAt(3)] : [stdin], () =>
    spec.onWarning?.('The plugin prints so much that it is being slowed down.'),
  );
  const stdout = new BufferedPipe(child.pipeAt(1), pace, { writable: false });
  const stderrTail = followStderr(child.pipeAt(2), spec.onStderr, pace);
  const channel = spec.channel ? new BufferedPipe(child.pipeAt(3), pace, { writable: true }) : undefined;

  const exited = child.exit.then(async (status) => {
    tree.kill();
    pace.end();
    await Promise.all([stdout.drain(), channel?.drain(), drain(child.pipeAt(2))]);
    await tree.ended?.();
    return explain(status);
  });

  function exitsWithin(waitMs: number): Promise<unknown> {
    return withDeadline(child.exit, waitMs, () => undefined);
  }

  async function stop(graceMs = DEFAULT_GRACE_MS): Promise<ProcessExit> {
    if (child.isAlive() && graceMs > 0) {
      tree.snapshot?.();
      stdin.end();
      await exitsWithin(graceMs * UNSIGNALLED_SHARE);
      if (child.isAlive()) tree.terminate?.();
      await exitsWithin(graceMs * (1 - UNSIGNALLED_SHARE));
    }
    if (child.isAlive()) tree.kill();
    return exited;
  }

  return { stdin, stdout, ...(channel && { channel }), exited, stderrTail, stop };
}

export function explainExit({ code, signal }: ExitStatus): ProcessExit {
  return { code, signal, description: signal ? `was ended by ${signal}` : `exited with code ${code}` };
}
