import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { PlugyardError, tryOr } from '@plugyard/core';
import { readVariable, type Variables } from './inherited-variables.js';

/** The absolute path at which the PATH of `env` has the program `name`, if it has it. A path stands for itself. */
export function findProgram(name: string, env: Variables): string | undefined {
  const places = isAbsolute(name) ? [name] : searchFolders(env).map((folder) => join(folder, name));
  return places.flatMap((place) => spellings(place, env)).find(isProgram);
}

/** As `findProgram`, but throws `COMMAND_NOT_FOUND` with the folders that were searched. */
export function requireProgram(name: string, env: Variables): string {
  const path = findProgram(name, env);
  if (path) return path;
  if (isAbsolute(name)) {
    throw new PlugyardError('COMMAND_NOT_FOUND', `${name} does not exist or is not an executable file.`, {
      hint: 'Check the path, and that the file has its execute permission.',
    });
  }
  const searched = searchFolders(env).join(', ') || 'any folder, since PATH names none';
  throw new PlugyardError('COMMAND_NOT_FOUND', `The command "${name}" was not found in ${searched}.`, {
    hint: `Install ${name}, or add its folder to the PATH that Plugyard starts with.`,
  });
}

/** A relative entry would let a file in the plugin's working folder shadow a system program. */
function searchFolders(env: Variables): string[] {
  const folders = (readVariable(env, 'PATH') ?? '').split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, '$1'));
  return [...new Set(folders.filter((folder) => isAbsolute(folder)))];
}

function spellings(path: string, env: Variables): string[] {
  if (process.platform !== 'win32') return [path];
  const extensions = (readVariable(env, 'PATHEXT') ?? '.COM;.EXE;.BAT;.CMD').toLowerCase().split(';').filter(Boolean);
  if (extensions.some((extension) => path.toLowerCase().endsWith(extension))) return [path];
  return extensions.map((extension) => path + extension);
}

function isProgram(path: string): boolean {
  return tryOr(false, () => {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  });
}
