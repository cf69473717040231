import { hash } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PINNED_FOLDER, type Pin, PlugyardError } from '@plugyard/core';
import { type Launcher, PIN_FILE } from '@plugyard/manifest-schema';
import { renameWithRetry } from '@plugyard/packer';
import type { PinnedTree, PinOptions } from './installer-tool.js';
import { NPM_LOCK, pinNpm } from './npm.js';
import { PYTHON_LOCK, pinPython } from './python.js';

const REGISTRIES = {
  npm: { install: pinNpm, lockFile: NPM_LOCK },
  pypi: { install: pinPython, lockFile: PYTHON_LOCK },
};

/**
 * Installs what a launcher would download into the package at `root`, at exact versions with their hashes, and runs
 * none of it.
 */
export async function pinLauncher(root: string, launcher: Launcher, options: PinOptions): Promise<void> {
  const { name, registry, packages, length } = launcher;
  if (packages.length === 0) {
    throw new PlugyardError('SOURCE_INVALID', `The command names no package for ${name} to run.`, {
      hint: `Write it as: ${name} PACKAGE [ARGUMENTS…]`,
    });
  }
  await writePin(root, { registry, launcherWords: length }, (dir) =>
    REGISTRIES[registry].install(launcher, { ...options, dir }),
  );
}

/** Has `install` make a tree, and moves it into the package at `root`. */
export async function writePin(
  root: string,
  { registry, launcherWords }: Pick<Pin, 'registry' | 'launcherWords'>,
  install: (dir: string) => Promise<PinnedTree>,
): Promise<void> {
  // Beside the package, since npm and uv obey the settings in the folders above their own.
  const dir = `${root}-pinned`;
  await mkdir(dir);
  const tree = await install(dir);
  await rm(join(root, PINNED_FOLDER), { recursive: true, force: true });
  await renameWithRetry(dir, join(root, PINNED_FOLDER));
  const pin: Pin = { registry, ...tree, hash: hash('sha256', await readLock(root, registry)), launcherWords };
  await writeFile(join(root, PIN_FILE), JSON.stringify(pin, null, 2));
}

/** The package-lock.json or requirements.txt of the pinned package at `root`. It names no mirror and holds no login. */
export function readLock(root: string, registry: Pin['registry']): Promise<string> {
  return readFile(join(root, PINNED_FOLDER, REGISTRIES[registry].lockFile), 'utf8');
}
