import type { PluginProcess, ProcessSpec } from '@plugyard/core';
import { requireProgram } from './find-program.js';
import { startChild } from './process/child.js';
import { guardGroup } from './process/leftovers.js';
import { supervise } from './process/supervise.js';
import { groupTree } from './process/tree.js';

/** Starts a process with all the rights of the host's user. */
export async function spawnUnconfined(spec: ProcessSpec, stateDir: string): Promise<PluginProcess> {
  const { command, args, cwd, env } = spec;
  const file = requireProgram(command, env);
  const child = await startChild({ file, args, cwd, env, extraStdio: spec.channel ? ['pipe'] : [] });
  const release = guardGroup(stateDir, child.pid);
  const running = supervise(child, spec, groupTree(child.pid, child.isAlive));
  void child.exit.then(release);
  return running;
}
