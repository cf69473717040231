import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isJavaScript, type Launch, messageOf, PINNED_FOLDER, type ProcessExit, withDeadline } from '@plugyard/core';
import { PROBE_TIMEOUT_MS, type Python } from './find-python.js';

export interface Command {
  command: string;
  args: string[];
  cwd: string;
  /** Files of ours that it needs. The sandbox itself shows the interpreter. */
  read?: string[];
}

export interface ScriptCommands {
  /** Runs the script at once. */
  direct: Command;
  /** Runs it when `WAKE` arrives on stdin. Absent where an interpreter cannot be started ahead of the call. */
  waiting?: Command;
}

export const WAKE = '\n';

const AWAIT_CALL = fileURLToPath(new URL('../bundled/await_call.py', import.meta.url));
export const VENV_PYTHON = process.platform === 'win32' ? '.venv/Scripts/python.exe' : '.venv/bin/python';
const NO_BYTECODE = '-B';

/** Chooses the interpreter for `entry`. This may run the package's `.venv`, in the sandbox. */
export async function chooseCommands(
  launch: Launch,
  entry: string,
  hostPython: () => Promise<Python>,
): Promise<ScriptCommands> {
  const cwd = dirname(entry);
  if (isJavaScript(launch.plugin.runtime)) return { direct: { command: process.execPath, args: [entry], cwd } };

  // Its bytecode goes to a cache. Like a `.venv`, it never waits for a call.
  const pinned = pinnedPython(launch);
  if (pinned) return { direct: { command: pinned, args: [entry], cwd } };

  const venvPython = join(launch.packageDir, VENV_PYTHON);
  if (existsSync(venvPython)) {
    const fault = await findProblem(launch, { command: venvPython, args: [NO_BYTECODE, '-c', ''], cwd });
    // It never waits for a call, since the start of a venv runs its `.pth` files, which are the package's code.
    if (!fault) return { direct: { command: venvPython, args: [NO_BYTECODE, entry], cwd } };
    launch.observer.log('warn', `The package's .venv does not work, so the host's Python is used: ${fault}`);
  }

  const { executable: command } = await hostPython();
  return {
    direct: { command, args: [NO_BYTECODE, entry], cwd },
    waiting: { command, args: [NO_BYTECODE, AWAIT_CALL, entry], cwd, read: [AWAIT_CALL] },
  };
}

/** The interpreter of the environment that the host made for the script's dependencies. */
export function pinnedPython({ plugin: { pin }, packageDir }: Launch): string | undefined {
  return pin?.interpreter && join(packageDir, PINNED_FOLDER, pin.interpreter);
}

async function findProblem(launch: Launch, command: Command): Promise<string | undefined> {
  try {
    const { exit, stderr } = await runBriefly(launch, command);
    return exit.code === 0 ? undefined : `it ${exit.description}. ${stderr}`.trim();
  } catch (error) {
    return messageOf(error);
  }
}

/** Runs `command` in the sandbox with no input, and kills it if it does not end soon. */
export async function runBriefly(
  launch: Launch,
  { read, ...command }: Command,
): Promise<{ exit: ProcessExit; stderr: string }> {
  const child = await launch.sandbox.spawn({ ...command, env: launch.env, access: { read } });
  child.stdin.end();
  child.stdout.resume();
  return { exit: await withDeadline(child.exited, PROBE_TIMEOUT_MS, () => child.stop(0)), stderr: child.stderrTail() };
}
