import { accessSync, constants, mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { PlugyardError } from '@plugyard/core';

/** The home's layout. All paths are absolute, with links resolved, as the jail needs them. */
export interface Home {
  root: string;
  database: string;
  reserve: string;
  keyFile: string;
  dotenv: string;
  /** Where the owner drops folders for Scan. */
  plugins: string;
  /** One immutable folder for each installed version. */
  packages: string;
  assets: string;
  /** One folder for each running host process. */
  tmp: string;
  /**
   * `data` is kept across updates, and until a purge. `cache` is a jailed plugin's HOME.
   * All instances share `sandbox`, the jail's own records.
   */
  foldersOf(instance: string): Record<'home' | 'data' | 'cache' | 'sandbox', string>;
}

export function openHome(path: string): Home {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  const root = realpathSync(path);
  try {
    accessSync(root, constants.W_OK);
  } catch {
    throw readOnlyHome(root);
  }
  const folder = (name: string): string => {
    mkdirSync(join(root, name), { recursive: true, mode: 0o700 });
    return join(root, name);
  };
  const [data, cache, sandbox] = [folder('data'), folder('cache'), folder('sandbox')];
  return {
    root,
    database: join(root, 'plugyard.db'),
    reserve: join(root, 'reserve'),
    keyFile: join(root, 'secrets.key'),
    dotenv: join(root, '.env'),
    plugins: folder('plugins'),
    packages: folder('packages'),
    assets: folder('assets'),
    tmp: folder('tmp'),
    foldersOf: (instance) => ({ home: root, data: join(data, instance), cache: join(cache, instance), sandbox }),
  };
}

export function readOnlyHome(root: string): PlugyardError {
  return new PlugyardError('NOT_ALLOWED', `The home ${root} is read-only, and even reading it needs to write there.`, {
    hint: 'Make it and its files writable, or copy it to a folder that is.',
    remedy: { action: 'change-home' },
  });
}

export type Environment = Record<string, string | undefined>;
