import { execFile } from 'node:child_process';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { PlugyardError, type ProcessSpec, truncate } from '@plugyard/core';
import { findProgram, requireProgram } from '../find-program.js';
import type { Variables } from '../inherited-variables.js';
import { headOf, shebangOf } from './interpreter.js';
import { trace } from './paths.js';

const ANSWER_TIMEOUT_MS = 15_000;

/**
 * A shim of asdf, mise or Volta picks a version by files in the owner's home, which the jail hides. So its manager is
 * asked outside the jail, and the program that it names is run in the shim's place.
 */
export class Shims {
  readonly #hostEnv: Variables;
  readonly #programs = new Map<string, string>();

  constructor(hostEnv: Variables) {
    this.#hostEnv = hostEnv;
  }

  /** Covers the command, and the interpreter that its `#!` line finds through `env`. Rejects with `COMMAND_NOT_FOUND`. */
  async bypass(spec: ProcessSpec): Promise<ProcessSpec> {
    const program = requireProgram(spec.command, spec.env);
    const command = await this.#programBehind(program);
    const env = command ? withFolderOf(command, spec.env) : spec.env;
    const [, viaEnv] = shebangOf(command ?? program);
    const interpreter = await this.#programBehind(viaEnv && findProgram(viaEnv, env));
    return { ...spec, command: command ?? spec.command, env: interpreter ? withFolderOf(interpreter, env) : env };
  }

  /** Only a folder on the owner's PATH counts: a plugin could ship a shim and a manager of its own. */
  async #programBehind(shim: string | undefined): Promise<string | undefined> {
    const ownersFolders = this.#hostEnv.PATH?.split(':').filter((folder) => folder.startsWith('/')) ?? [];
    if (!shim || !ownersFolders.some((folder) => resolve(folder) === dirname(shim))) return undefined;
    const manager = managerOf(shim, this.#hostEnv);
    if (!manager) return undefined;
    const program = this.#programs.get(shim) ?? (await askManager(manager, basename(shim), this.#hostEnv));
    this.#programs.set(shim, program);
    return program;
  }
}

function withFolderOf(program: string, env: Record<string, string>): Record<string, string> {
  return { ...env, PATH: [dirname(program), env.PATH].filter(Boolean).join(':') };
}

function managerOf(shim: string, hostEnv: Variables): string | undefined {
  const real = trace(shim)?.real ?? shim;
  if (basename(real) === 'volta-shim') return join(dirname(real), 'volta');
  if (basename(dirname(shim)) !== 'shims') return undefined;
  if (basename(real) === 'mise') return real;
  // An older asdf names itself by its path.
  const asdf = /^exec "?(.*?asdf)"? exec /m.exec(headOf(shim))?.[1];
  return asdf && requireProgram(asdf, hostEnv);
}

/** It runs in the owner's home. In the plugin's folder it would read the plugin's configuration, which can run code. */
async function askManager(manager: string, name: string, env: Variables): Promise<string> {
  try {
    const options = { cwd: trace(env.HOME ?? '/')?.real ?? '/', env, timeout: ANSWER_TIMEOUT_MS };
    const { stdout } = await promisify(execFile)(manager, ['which', name], options);
    return requireProgram(stdout.trim(), {});
  } catch (cause) {
    const said = truncate((cause as { stderr?: string }).stderr?.trim().split('\n')[0] ?? '', 300);
    const tool = basename(manager);
    throw new PlugyardError(
      'COMMAND_NOT_FOUND',
      `${name} is a shim, and ${tool} names no program for it. ${said}`.trim(),
      {
        hint: `Choose a default version, so that "${tool} which ${name}" works in your home folder.`,
        cause,
      },
    );
  }
}
