import { messageOf, type Plugin } from '@plugyard/core';
import { pythonStartOf } from '@plugyard/manifest-schema';
import { findMissingImports, type MissingImport } from '@plugyard/script-runner';
import { type Check, judge, type Problem, skipped } from './check.js';

const NAME = 'Python imports';
const HINT =
  "Declare its package in requirements.txt, in pyproject.toml or in the script's inline metadata. A .venv is not packed.";

/** `root` is the installed package, with its pinned dependencies. */
export async function checkPythonImports(plugin: Plugin, root: string, env = process.env): Promise<Check[]> {
  const script = pythonStartOf(plugin.runtime)?.script;
  if (!script?.endsWith('.py')) return [];
  let missing: MissingImport[];
  try {
    missing = await findMissingImports(root, script, { env });
  } catch (error) {
    return [skipped(NAME, messageOf(error))];
  }
  const toProblem = ({ place, name, isGuarded }: MissingImport): Problem => {
    const message = `${place} imports ${name}, which will not be installed.`;
    return isGuarded ? { message: `${message} The code seems to allow for that.` } : { message, hint: HINT };
  };
  const certain = missing.filter(({ isGuarded }) => !isGuarded);
  const guarded = missing.filter(({ isGuarded }) => isGuarded);
  return [judge(NAME, certain.map(toProblem), guarded.map(toProblem))];
}
