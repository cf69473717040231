import type { ChildProcess } from 'node:child_process';
import { lazy, type PluginProcess, type ProcessSpec } from '@plugyard/core';
import { requireProgram } from './find-program.js';
import { adopt, startFailure } from './process/child.js';
import { guardGroup, recordGroup } from './process/leftovers.js';
import { runBelowHost } from './process/priority.js';
import { supervise } from './process/supervise.js';
import { groupTree, windowsTree } from './process/tree.js';

const loadExeca = lazy(() => import('execa'));

/** Starts a process with all the rights of the host's user. Outside Windows it leads a session of its own. */
export async function spawnUnconfined(spec: ProcessSpec, stateDir: string): Promise<PluginProcess> {
  const isWindows = process.platform === 'win32';
  const program = requireProgram(spec.command, spec.env);
  const { execa } = await loadExeca();
  const started = execa(program, spec.args, {
    cwd: spec.cwd,
    env: spec.env,
    extendEnv: false,
    stdio: spec.channel ? ['pipe', 'pipe', 'pipe', 'pipe'] : 'pipe',
    detached: !isWindows,
    buffer: false,
    cleanup: false,
    reject: false,
  });
  if (started.pid === undefined) throw startFailure(program, (await started).code);

  const child = adopt(started as unknown as ChildProcess, started.pid);
  runBelowHost(child.pid);
  if (isWindows) return supervise(child, spec, windowsTree(child.pid, child.isAlive));
  guardGroup(child);
  recordGroup(child, stateDir);
  return supervise(child, spec, groupTree(child.pid));
}
