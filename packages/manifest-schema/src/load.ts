import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { type FileIssue, messageOf, PlugyardError } from '@plugyard/core';
import { findManifest } from './find-manifest.js';
import { filesIn } from './package-files.js';
import { listFormats } from './formats.js';
import { type Manifest, MAX_MANIFEST_BYTES, parseManifest, type ReadOptions } from './parse.js';
import { readPin } from './pin.js';

const MAX_WARNINGS_IN_HINT = 3;

export interface LoadedManifest extends Manifest {
  /** The manifest's path: `dir` joined with its name. */
  file: string;
}

/**
 * Reads the manifest in `dir`, and writes nothing. Throws `MANIFEST_NOT_FOUND`, or `MANIFEST_INVALID` with `issues`
 * when there is one that cannot be read or is wrong.
 */
export async function loadManifest(dir: string, options: ReadOptions = {}): Promise<LoadedManifest> {
  const file = await findManifest(dir, listFormats(options));
  const parsed = parseManifest(await readManifest(file), {
    ...options,
    file,
    pin: await readPin(dir),
    beside: filesIn(dir),
  });
  if (!parsed.ok) throw invalid(file, parsed.issues, parsed.warnings);
  const { plugin, format, warnings, lint } = parsed;
  return { plugin, format, warnings, lint, file };
}

/** Reads at most one byte past the limit, which is enough for the parser to refuse it. */
async function readManifest(file: string): Promise<Uint8Array> {
  try {
    // Opening a named pipe would block forever.
    if (!(await stat(file)).isFile()) throw new Error('it is not a regular file');
    return Buffer.concat(await createReadStream(file, { end: MAX_MANIFEST_BYTES }).toArray());
  } catch (error) {
    const message = `The manifest cannot be read: ${messageOf(error)}.`;
    throw invalid(file, [{ file, message, cure: 'Make it a file that you are allowed to read.' }]);
  }
}

/** A misspelt key is only a warning, and is often why something is missing, so the hint repeats it. */
function invalid(file: string, issues: FileIssue[], warnings: FileIssue[] = []): PlugyardError {
  const count = issues.length === 1 ? 'a problem' : `${issues.length} problems`;
  const notes = warnings
    .slice(0, MAX_WARNINGS_IN_HINT)
    .map(({ line, message, cure }) => `Line ${line}: ${message} ${cure}`);
  return new PlugyardError('MANIFEST_INVALID', `${file} has ${count}.`, { issues, hint: notes.join(' ') || undefined });
}
