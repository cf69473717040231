import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { hasSystemCode, messageOf, nearest, PlugyardError } from '@plugyard/core';
import type { ManifestFormat } from './format.js';
import { anyOf } from './wording.js';

const MAX_FOLDERS_SEARCHED = 100;

/** The path of the one manifest in `dir`. Names match exactly, so that a plugin loads alike on every file system. */
export async function findManifest(dir: string, formats: ManifestFormat[]): Promise<string> {
  const names = await listFolder(dir);
  const present = [...new Set(formats.flatMap(({ files }) => files.find((name) => names.includes(name)) ?? []))];
  const generic = formats.flatMap(({ genericFiles = [] }) => genericFiles);
  const [first = present[0], second] = present.filter((name) => !generic.includes(name));
  if (second) {
    const message = `${dir} holds both ${first} and ${second}, and a plugin has one manifest.`;
    const hint = 'Remove one, or give each plugin a folder of its own.';
    throw new PlugyardError('MANIFEST_INVALID', message, {
      issues: [{ file: join(dir, second), message: 'This is the second manifest.', cure: hint }],
    });
  }
  if (first) return join(dir, first);
  const expected = formats.map(({ files }) => files[0]);
  const hint = misnamed(names, expected) ?? (await oneFolderDown(dir, names, expected));
  throw new PlugyardError(
    'MANIFEST_NOT_FOUND',
    `${dir} has no ${anyOf(expected)}.`,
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

function misnamed(names: string[], expected: string[]): string | undefined {
  for (const name of names) {
    const meant = name.startsWith('.') ? undefined : nearest(name, expected);
    if (meant && /json/i.test(name)) return `Rename ${name} to ${meant}.`;
  }
  return undefined;
}

async function oneFolderDown(dir: string, names: string[], expected: string[]): Promise<string | undefined> {
  for (const name of names.slice(0, MAX_FOLDERS_SEARCHED)) {
    const inner = await readdir(join(dir, name)).catch((): string[] => []);
    if (expected.some((known) => inner.includes(known))) {
      return `There is one a folder down: use ${join(dir, name)}.`;
    }
  }
  return undefined;
}
