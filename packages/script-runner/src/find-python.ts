import { statSync } from 'node:fs';
import { delimiter, parse } from 'node:path';
import { PlugyardError, truncate, tryParseJson } from '@plugyard/core';
import { findProgram } from '@plugyard/process-sandbox';

export interface Python {
  /** The interpreter itself, and not the shim or launcher that led to it. */
  executable: string;
  /** Such as `3.11.7`. */
  version: string;
}

/** Persists one string across host processes. */
export interface TextCache {
  get(): string | undefined;
  set(text: string): void;
}

export interface FindPythonOptions {
  /** The host's own environment, never a plugin's: the candidates run outside any sandbox. */
  env: Readonly<Record<string, string | undefined>>;
  cache?: TextCache | undefined;
}

const NAMES = process.platform === 'win32' ? ['python3', 'python', 'py'] : ['python3', 'python'];
export const PROBE_TIMEOUT_MS = 15_000;
const EXECA_OPTIONS = {
  extendEnv: false,
  timeout: PROBE_TIMEOUT_MS,
  killSignal: 'SIGKILL',
  reject: false,
  cleanup: false,
} as const;

/** Python 2 can parse it too, and so says why it is refused. */
const PROBE = `
import json, sys
version = "%d.%d.%d" % sys.version_info[:3]
if sys.version_info < (3, 8): sys.exit("Python %s is too old" % version)
print(json.dumps({"executable": sys.executable, "version": version}))
`;

/**
 * Finds the first Python on PATH that really runs: a placeholder or a broken shim is skipped.
 * Rejects with `COMMAND_NOT_FOUND`, which lists what was tried.
 */
export async function findPython({ env, cache }: FindPythonOptions): Promise<Python> {
  const candidates = listCandidates(env);
  const stampOf = (python: Python): string => stamp(python, candidates, env);
  const remembered = recall(cache, stampOf);
  if (remembered) return remembered;

  const tried: string[] = [];
  for (const candidate of candidates) {
    const found = await probe(candidate, env);
    if (typeof found !== 'string') {
      cache?.set(JSON.stringify({ python: found, stamp: stampOf(found) }));
      return found;
    }
    tried.push(`${candidate} (${found})`);
  }
  const detail = tried.length > 0 ? `Tried ${tried.join(', ')}.` : `PATH has no ${NAMES.join(' or ')}.`;
  throw new PlugyardError('COMMAND_NOT_FOUND', `No working Python was found. ${detail}`, {
    hint: 'Install Python 3.8 or later, or add its folder to the PATH that Plugyard starts with.',
  });
}

function listCandidates(env: FindPythonOptions['env']): string[] {
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter);
  const found = NAMES.flatMap((name) => folders.map((PATH) => findProgram(name, { PATH })));
  return [...new Set(found.filter((path) => path !== undefined))];
}

/** Resolves with the interpreter behind `candidate`, or with the reason why there is none. */
async function probe(candidate: string, env: FindPythonOptions['env']): Promise<Python | string> {
  const { execa } = await import('execa');
  // In the root folder, since the working one may be a plugin's, with a `json.py` or a `.python-version` of its own.
  const child = execa(candidate, ['-E', '-c', PROBE], { ...EXECA_OPTIONS, env, cwd: parse(candidate).root });
  // After a timeout, execa would still wait for a grandchild that holds the pipes open.
  child.once('exit', () => child.killed && child.stdio.forEach((pipe) => pipe?.destroy()));
  const { failed, timedOut, exitCode, signal, code, stdout, stderr } = await child;
  if (!failed)
    return (tryParseJson(stdout.trim().split('\n').at(-1) ?? '') as Python | undefined) ?? 'it is not Python';
  const outcome = timedOut ? 'no answer' : `exit code ${exitCode ?? signal ?? code}`;
  return [outcome, truncate((stderr ?? '').trim().split('\n', 1).join(), 120)].filter(Boolean).join(': ');
}

function recall(cache: TextCache | undefined, stampOf: (python: Python) => string): Python | undefined {
  const saved = tryParseJson(cache?.get() ?? '') as { python?: Python; stamp?: string } | undefined;
  return saved?.python?.executable && saved.stamp === stampOf(saved.python) ? saved.python : undefined;
}

/** The cache key. It changes when a candidate does, and also daily, because a shim's target cannot be seen. */
function stamp(python: Python, candidates: string[], env: FindPythonOptions['env']): string {
  const files = [python.executable, ...candidates];
  const changedAt = files.map((file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs);
  return JSON.stringify([files, changedAt, env.PYENV_VERSION, new Date().toDateString()]);
}
