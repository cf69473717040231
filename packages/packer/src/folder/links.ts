import { existsSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { PlugyardError } from '@plugyard/core';
import type { FolderItem, LeftOut, Listing } from './list-folder.js';

const PYTHON = /^(python|pypy)[\d.]*t?$/;

/**
 * Returns a function that gives the path in the package at which a link ends. It gives undefined for a link that is
 * broken, leads outside, or leads to something that was left out, so that no link brings in what a file could not.
 */
export function createLinkResolver({ root, files, folders }: Listing): (link: FolderItem) => string | undefined {
  const listed = new Set(['', ...folders, ...files.map(({ path }) => path)]);
  return ({ absolutePath }) => {
    if (!existsSync(absolutePath)) return undefined;
    const target = relative(root, realpathSync.native(absolutePath)).split(sep).join('/');
    return listed.has(target) ? target : undefined;
  };
}

/**
 * The one link that may lead outside: a venv's `bin/python`, to a Python. It stays a link to its immediate target, so
 * that an alias such as `3.14` keeps following upgrades.
 */
export function interpreterTarget({ name, absolutePath }: FolderItem): string | undefined {
  const bin = dirname(absolutePath);
  const isInterpreter =
    PYTHON.test(name) && basename(bin) === 'bin' && isVenv(dirname(bin)) && existsSync(absolutePath);
  if (!isInterpreter || !PYTHON.test(basename(realpathSync.native(absolutePath)))) return undefined;
  const target = resolve(bin, readlinkSync(absolutePath));
  return dirname(target) === bin ? basename(target) : target;
}

/** Throws if the manifest is a link that was left out, since the package would then have none. */
export function checkManifestIsKept(file: string, leftOut: readonly LeftOut[]): void {
  if (!leftOut.some(({ path }) => path === basename(file))) return;
  const message = `${file} is a symbolic link to ${realpathSync.native(file)}, which is not part of the plugin's folder.`;
  throw new PlugyardError('SOURCE_INVALID', message, { hint: 'Replace the link with a copy of that file.' });
}

export function isVenv(dir: string): boolean {
  return existsSync(join(dir, 'pyvenv.cfg'));
}
