import { fileURLToPath } from 'node:url';
import { type FindPythonOptions, findPython } from './find-python.js';

const SCRIPT = fileURLToPath(new URL('../bundled/missing_imports.py', import.meta.url));

export interface MissingImport {
  /** `file:line`, within the package. */
  place: string;
  name: string;
  /** The code seems to allow for its absence, or installs packages itself. */
  isGuarded: boolean;
}

/** The modules that `entry` imports and that are neither standard, nor in the package, nor pinned. It runs none of its code. */
export async function findMissingImports(
  packageDir: string,
  entry: string,
  options: FindPythonOptions,
): Promise<MissingImport[]> {
  const [{ executable }, { execa }] = await Promise.all([findPython(options), import('execa')]);
  return JSON.parse((await execa(executable, ['-I', '-S', '-B', SCRIPT, packageDir, entry])).stdout);
}
