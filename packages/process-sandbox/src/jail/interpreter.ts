import { closeSync, constants, existsSync, openSync, readSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { requireProgram } from '../find-program.js';
import { entriesLike, type Trace, trace, traceAll } from './paths.js';

/** What is shown of an installed runtime. The rest of its folder may be a project, as with `python -m venv .`. */
const RUNTIME_PARTS = /^(bin|include|lib|lib64|libexec|pyvenv\.cfg|share|ssl)$/;
const RUNTIME_LIBRARIES = /^(node_modules|python\d.*|pypy\d.*|ruby|perl5)$/;
/** Prefixes that hold a runtime among the owner's own files. */
const SHARED_PREFIXES = /^(\.local|)$/;
const HEAD_BYTES = 1024;

/**
 * All that has to be visible for `program` to start: itself, the interpreter on its `#!` line, and the runtimes that
 * they belong to. A plugin can ship any link or `#!` line, so a folder is exposed only if it has the layout of a
 * runtime.
 */
export function interpreterFiles(program: string, env: Record<string, string>, homes: readonly string[]): Trace[] {
  const programs = new Set([program]);
  const files: Trace[] = [];
  for (const path of programs) {
    const traced = trace(path);
    if (!traced) continue;
    const spellings = [path, ...traced.links.map((link) => link.path), traced.real];
    const prefixes = new Set(spellings.map((spelling) => trace(dirname(dirname(spelling)))?.real));
    files.push(traced, ...traceAll(packageFolder(traced.real)), ...traceAll(versionManager(path)));
    for (const prefix of prefixes) if (prefix && !homes.includes(prefix)) files.push(...traceAll(runtimeParts(prefix)));
    for (const next of [...namedInterpreters(traced.real, env), ...companions(traced.real)]) programs.add(next);
  }
  return files;
}

function runtimeParts(prefix: string): string[] {
  if (prefix === '/usr') return [];
  if (existsSync(join(prefix, 'lib/jvm.cfg'))) return entriesLike(prefix, /^(bin|conf|lib)$/);
  const libraries = entriesLike(join(prefix, 'lib'), RUNTIME_LIBRARIES);
  if (SHARED_PREFIXES.test(basename(prefix))) return libraries;
  return libraries.length > 0 ? entriesLike(prefix, RUNTIME_PARTS) : [];
}

/** A program that npm installed needs the packages around it. */
function packageFolder(program: string): string[] {
  return /^.*?\/node_modules(?=\/)/.exec(program) ?? [];
}

/** A shim of pyenv or rbenv runs its manager, which picks one of the installed versions. */
function versionManager(program: string): string[] {
  const root = dirname(dirname(program));
  return basename(dirname(program)) === 'shims' && existsSync(join(root, 'versions')) ? [root] : [];
}

/** Programs that this one runs and no link leads to: `uv` for `uvx`, and the Python that a venv was copied from. */
function companions(program: string): string[] {
  if (basename(program) === 'uvx') return [join(dirname(program), 'uv')];
  const base = /^home *= *(.+?)\s*$/m.exec(headOf(join(program, '../../pyvenv.cfg')))?.[1];
  return base ? entriesLike(base, /^python3?$/) : [];
}

/** Throws `COMMAND_NOT_FOUND` for an interpreter that is missing. */
function namedInterpreters(script: string, env: Record<string, string>): string[] {
  return shebangOf(script)
    .filter((name) => env.PATH || name.startsWith('/'))
    .map((name) => requireProgram(name, env));
}

/** The interpreter on a script's `#!` line and, if that is `env`, the program that it is to find. */
export function shebangOf(script: string): string[] {
  const [interpreter, ...words] = /^#![ \t]*(.*)/.exec(headOf(script))?.[1]?.trim().split(/\s+/) ?? [];
  if (!interpreter?.startsWith('/')) return [];
  const viaEnv = basename(interpreter) === 'env' && words.find((word) => !/^-|=/.test(word));
  return viaEnv ? [interpreter, viaEnv] : [interpreter];
}

export function headOf(file: string): string {
  let descriptor: number | undefined;
  try {
    // A plugin may have put a named pipe here, which would otherwise block the host.
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const head = Buffer.alloc(HEAD_BYTES);
    return head.toString('utf8', 0, readSync(descriptor, head));
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
