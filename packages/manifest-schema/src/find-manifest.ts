import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { hasSystemCode, messageOf, nearest, PlugyardError } from '@plugyard/core';
import { MANIFEST_FILES } from './names.js';

const CURRENT_NAMES = [MANIFEST_FILES.mercury[0], MANIFEST_FILES.mosael[0]];
const MAX_FOLDERS_SEARCHED = 100;

/** The path of the one manifest in `dir`. Names match exactly, so that a plugin loads alike on every file system. */
export async function findManifest(dir: string): Promise<string> {
  const names = await listFolder(dir);
  const mercury = MANIFEST_FILES.mercury.find((name) => names.includes(name));
  const mosael = MANIFEST_FILES.mosael.find((name) => names.includes(name));
  // Many other tools have a plugin.json, so beside a Mercury manifest it is not taken for Mosael's.
  if (mercury && mosael && mosael !== 'plugin.json') {
    const message = `${dir} holds both ${mercury} and ${mosael}, and a plugin has one manifest.`;
    const cure = 'Remove one, or give each plugin a folder of its own.';
    throw new PlugyardError('MANIFEST_INVALID', message, {
      issues: [{ file: join(dir, mosael), message: 'This is the second manifest.', cure }],
    });
  }
  const name = mercury ?? mosael;
  if (name) return join(dir, name);
  const hint = misnamed(names) ?? (await oneFolderDown(dir, names));
  throw new PlugyardError(
    'MANIFEST_NOT_FOUND',
    `${dir} has no ${CURRENT_NAMES.join(' or ')}.`,
    hint ? { hint } : { hint: "Name the plugin's own folder, or create a plugin.", remedy: { action: 'init' } },
  );
}

async function listFolder(dir: string): Promise<string[]> {
  try {
    return await readdir(dir);
  } catch (cause) {
    if (!hasSystemCode(cause, 'ENOENT', 'ENOTDIR')) {
      const hint = 'Check that you are allowed to read the folder.';
      throw new PlugyardError('MANIFEST_INVALID', `${dir} cannot be read: ${messageOf(cause)}.`, { hint, cause });
    }
    const hint = 'Name the folder that holds the manifest.';
    throw new PlugyardError('MANIFEST_NOT_FOUND', `There is no folder at ${dir}.`, { hint, cause });
  }
}

function misnamed(names: string[]): string | undefined {
  for (const name of names) {
    const meant = name.startsWith('.') ? undefined : nearest(name, CURRENT_NAMES);
    if (meant && /json/i.test(name)) return `Rename ${name} to ${meant}.`;
  }
  return undefined;
}

async function oneFolderDown(dir: string, names: string[]): Promise<string | undefined> {
  for (const name of names.slice(0, MAX_FOLDERS_SEARCHED)) {
    const inner = await readdir(join(dir, name)).catch((): string[] => []);
    if (CURRENT_NAMES.some((known) => inner.includes(known))) {
      return `There is one a folder down: use ${join(dir, name)}.`;
    }
  }
  return undefined;
}
