import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { constants, hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { type PluginProcess, type ProcessExit, type ProcessSpec, tryOr, withDeadline } from '@plugyard/core';
import { adopt, type Child, type ExitStatus, startFailure } from '../process/child.js';
import { guardGroup } from '../process/leftovers.js';
import { runBelowHost } from '../process/priority.js';
import { explainExit, supervise } from '../process/supervise.js';
import { sendSignal, startTimeOf, treeOfGroup } from '../process/table.js';
import type { ProcessTree } from '../process/tree.js';
import { stdioWith } from './descriptors.js';
import { syscallFilter } from './syscall-filter.js';
import { diagnose } from './unavailable.js';
import type { View } from './view.js';

export interface JailLaunch {
  /** The command line up to and including `bwrap`. */
  bwrap: readonly [string, ...string[]];
  program: string;
  spec: ProcessSpec;
  view: View;
}

export interface JailedProcess {
  process: PluginProcess;
  spec: ProcessSpec;
  /** The process group that all of it descends from. */
  group: number;
  /** The jail's root folder, as the host can reach it. */
  root: string;
  view: View;
  /** Kills it, with this as its exit's description. */
  abort(description: string): void;
}

const [CHANNEL_FD, OPTIONS_FD, INFO_FD, GATE_FD, FILTER_FD] = [3, 4, 5, 6, 7];
const SETUP_TIMEOUT_MS = 20_000;
const TEARDOWN_TIMEOUT_MS = 5000;

/**
 * `--new-session` is left out on purpose. bubblewrap already leads a new session that has no terminal, and the jail's
 * init has to stay in its group, so that killing the group ends the jail even halfway through its set-up.
 */
const ISOLATION = [
  ['--unshare-user', '--unshare-pid', '--unshare-ipc', '--unshare-cgroup-try', '--hostname', hostname()],
  ['--uid', String(process.getuid?.()), '--gid', String(process.getgid?.())],
  ['--cap-drop', 'ALL', '--die-with-parent'],
  ['--args', OPTIONS_FD, '--info-fd', INFO_FD, '--block-fd', GATE_FD].map(String),
].flat();
/** `--hostname` fails without it, so bubblewrap starts nothing if the host dies before all options are sent. */
const LAST_OPTION = '--unshare-uts';

/** Resolves once the jail is set up, so that a failure of bubblewrap is never blamed on the plugin. */
export async function launchJailed(launch: JailLaunch): Promise<JailedProcess> {
  const { spec, view } = launch;
  const child = await startBwrap(launch);
  const setup = withDeadline(awaitSetup(child), SETUP_TIMEOUT_MS, () => undefined);
  let abortedFor: string | undefined;
  const tree = jailTree(child.pid, setup);
  const running = supervise(child, spec, tree, (status) => explainJailedExit(status, abortedFor));
  // bubblewrap reads its options to their end, which is sent on the next turn of the event loop.
  if (spec.whileStarting) setImmediate(spec.whileStarting);
  const init = await setup;
  if (init === undefined) {
    await running.stop();
    throw diagnose(running.stderrTail());
  }
  return {
    process: running,
    spec,
    group: child.pid,
    root: `/proc/${init}/root`,
    view,
    abort(description) {
      abortedFor = description;
      void running.stop(0);
    },
  };
}

/** Not through execa, whose loading takes longer than starting several jails. */
async function startBwrap({ bwrap: [file, ...prefix], program, spec, view }: JailLaunch): Promise<Child> {
  // bubblewrap adds PWD. `env` takes it out again, but would read a path with "=" as a variable.
  const cleanEnv = 'PWD' in spec.env || program.includes('=') ? [] : ['/usr/bin/env', '-u', 'PWD'];
  const filter = syscallFilter();
  const seccomp = filter ? ['--seccomp', String(FILTER_FD)] : [];
  const optionalPipes = [...(spec.channel ? [CHANNEL_FD] : []), ...(filter ? [FILTER_FD] : [])];
  let child: Child;
  try {
    const started = spawn(file, [...prefix, ...ISOLATION, ...seccomp, '--', ...cleanEnv, program, ...spec.args], {
      cwd: '/',
      env: {},
      detached: true,
      stdio: stdioWith([0, 1, 2, OPTIONS_FD, INFO_FD, GATE_FD, ...optionalPipes]),
    });
    if (started.pid === undefined) throw (await once(started, 'error'))[0];
    child = adopt(started, started.pid);
  } catch (error) {
    throw startFailure(program, (error as NodeJS.ErrnoException).code);
  }
  guardGroup(child);
  // If the machine runs out of memory between two polls, the kernel kills the plugin before the host.
  tryOr(undefined, () => writeFileSync(`/proc/${child.pid}/oom_score_adj`, '800'));
  runBelowHost(child.pid);
  child.pipeAt(OPTIONS_FD).end([...view.options, LAST_OPTION, ''].join('\0'));
  if (filter) child.pipeAt(FILTER_FD).end(filter);
  return child;
}

/**
 * The pid of the jail's init, or nothing if the set-up failed. bubblewrap reads a byte from the gate as its last step
 * and closes it. A socket that is closed with a byte unread gives its peer an error, not an end.
 */
async function awaitSetup(child: Child): Promise<number | undefined> {
  const readAll = async (descriptor: number): Promise<string> => (await child.pipeAt(descriptor).toArray()).join('');
  child.pipeAt(GATE_FD).write('.');
  const [info] = await Promise.all([readAll(INFO_FD), readAll(GATE_FD)]).catch(() => []);
  return Number(/"child-pid": *(\d+)/.exec(info ?? '')?.[1]) || undefined;
}

/** The kernel ends every process of a jail with its init, and lets init end last. */
function jailTree(bwrap: number, init: Promise<number | undefined>): ProcessTree {
  return {
    terminate() {
      // bubblewrap passes no signal on: it would die of it and take the jail along.
      for (const { pid } of treeOfGroup(bwrap)) if (pid !== bwrap) sendSignal(pid, 'SIGTERM');
    },
    kill: () => sendSignal(-bwrap, 'SIGKILL'),
    async ended() {
      const pid = await init;
      const deadline = Date.now() + TEARDOWN_TIMEOUT_MS;
      while (pid && startTimeOf(pid) && Date.now() < deadline) await sleep(1);
    },
  };
}

/** bubblewrap reports a signal as a shell does, as 128 plus its number. */
function explainJailedExit(status: ExitStatus, abortedFor: string | undefined): ProcessExit {
  const [signal] = Object.entries(constants.signals).find(([, number]) => status.code === 128 + number) ?? [];
  const exit = explainExit(signal ? { code: null, signal } : status);
  return { ...exit, description: abortedFor ?? exit.description };
}
