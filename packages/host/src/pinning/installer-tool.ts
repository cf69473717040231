import { open } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { type Pin, PlugyardError, type Progress, type ProcessSpec, type Sandbox, untilAborted } from '@plugyard/core';
import { createSandbox, findProgram } from '@plugyard/process-sandbox';
import type { Environment } from '../store/home.js';

export interface PinOptions {
  /** The owner's variables, which lead npm and uv to their mirror and login. */
  env: Environment;
  /** Where the host records its processes. */
  stateDir: string;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** The lock file of an earlier pin, to install exactly that tree again. */
  lock?: string;
}

/** `dir` is a new, empty folder for the tree. */
export type PinContext = PinOptions & { dir: string };

/** A pin, less what does not depend on the registry. */
export type PinnedTree = Omit<Pin, 'registry' | 'hash' | 'launcherWords'>;

export interface Finished {
  isOk: boolean;
  stderr: string;
}

/** Runs the owner's own npm or uv in `dir`. The caller's arguments must keep it from running any package's code. */
export async function runTool(
  tool: 'npm' | 'uv',
  args: string[],
  { dir, env: given, stateDir, signal }: PinContext,
): Promise<Finished> {
  const command = findProgram(tool, given);
  if (!command) {
    throw new PlugyardError('COMMAND_NOT_FOUND', `Its packages are installed with ${tool}, which is not on the PATH.`, {
      hint: `Install ${tool}, or add its folder to the PATH that Plugyard starts with.`,
    });
  }
  const env = Object.fromEntries(
    Object.entries(given).filter(
      (entry): entry is [string, string] => entry[1] !== undefined && !entry[0].startsWith('PLUGYARD_'),
    ),
  );
  const sandbox = createSandbox({ access: { read: [], write: [] }, stateDir });
  return runToEnd(sandbox, { command, args, cwd: dir, env }, signal).finally(() => sandbox.close());
}

/** The caller closes the sandbox, which also ends the process after a cancel. */
export async function runToEnd(sandbox: Sandbox, spec: ProcessSpec, signal?: AbortSignal): Promise<Finished> {
  const child = await sandbox.spawn(spec);
  child.stdin.end();
  const [{ code }] = await untilAborted(Promise.all([child.exited, text(child.stdout)]), signal);
  // A registry's address may hold a password.
  const stderr = child.stderrTail().replace(/(?<=\/\/)[^/\s]+@/g, '');
  return { isOk: code === 0, stderr: stderr.trim() };
}

/** A script's `#!` line, or undefined for any other file. */
export async function shebangOf(file: string): Promise<string | undefined> {
  await using handle = await open(file);
  const { buffer, bytesRead } = await handle.read({ buffer: Buffer.alloc(256) });
  return /^#!.*/.exec(buffer.toString('utf8', 0, bytesRead))?.[0];
}

export function noSuchProgram(
  name: string,
  wanted: string | undefined,
  programs: string[],
  how: string,
): PlugyardError {
  const missing = wanted === undefined ? 'does not say which program to run' : `has no program called ${wanted}`;
  return new PlugyardError('SOURCE_INVALID', `The package ${name} ${missing}.`, {
    hint:
      programs.length > 0
        ? `It has: ${programs.join(', ')}. Name one, as in: ${how} ${name} ${programs[0]}`
        : "It is a library, with no programs. Check the package's name.",
  });
}
