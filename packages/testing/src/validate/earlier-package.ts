import { readdir } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import { messageOf, type Plugin, PlugyardError } from '@plugyard/core';
import type { LoadedManifest } from '@plugyard/manifest-schema';
import { readPackedManifest } from '@plugyard/packer';
import { compareSettings } from '@plugyard/settings-migrate';
import validVersion from 'semver/functions/valid.js';
import compareVersions from 'semver/functions/compare.js';
import { type Check, judge, skipped } from './check.js';

export interface EarlierPackageOptions {
  /** The package to compare settings with. Default: the newest earlier one in the plugin's folder or in `outDir`. */
  against?: string;
  outDir?: string;
}

interface Package {
  file: string;
  plugin: Plugin;
}

/** Finds the saved values that an update from the last release would lose. With no such release, there is no check. */
export async function checkEarlierSettings(
  manifest: LoadedManifest,
  dir: string,
  { against, outDir = dir }: EarlierPackageOptions,
): Promise<Check[]> {
  const { plugin } = manifest;
  if (against !== undefined) return [compare(await readNamed(against, plugin), manifest)];
  const checks: Check[] = [];
  const earlier: Package[] = [];
  for (const file of await findPackages(plugin, [dir, outDir])) {
    try {
      const packed = await readPackedManifest(file);
      if (packed.id === plugin.id && compareAge(packed, plugin) < 0) earlier.push({ file, plugin: packed });
    } catch (error) {
      checks.push(skipped(`settings since ${basename(file)}`, `It cannot be read: ${messageOf(error)}`));
    }
  }
  const newest = earlier.sort((a, b) => compareAge(a.plugin, b.plugin)).at(-1);
  return newest ? [...checks, compare(newest, manifest)] : checks;
}

function compare(earlier: Package, { plugin, format }: LoadedManifest): Check {
  const name = `settings since ${basename(earlier.file)}`;
  const { problems } = compareSettings(earlier.plugin.settings, plugin.settings);
  const hint = `A ${format.label} manifest has no migrations: keep the old key, or tell owners to set it again.`;
  const errors = problems.map(({ message, cure }) => ({ message, hint: cure }));
  const losses = problems.filter(({ kind }) => kind !== 'version').map(({ message }) => ({ message, hint }));
  return format.hasMigrations ? judge(name, errors) : judge(name, [], losses);
}

async function readNamed(file: string, { id }: Plugin): Promise<Package> {
  const hint = 'Name a .tgz or .zip of an earlier version of this plugin.';
  const plugin = await readPackedManifest(file).catch((error: unknown) => {
    throw new PlugyardError('SOURCE_INVALID', `${file} cannot be compared with: ${messageOf(error)}`, { hint });
  });
  if (plugin.id === id) return { file, plugin };
  throw new PlugyardError('SOURCE_INVALID', `${file} holds ${plugin.id}, and not ${id}.`, { hint });
}

async function findPackages({ id, version }: Plugin, folders: string[]): Promise<string[]> {
  const isPackage = (name: string): boolean =>
    /\.(tgz|zip)$/i.test(name) &&
    (name.startsWith(id) || name.startsWith('mercury-plugin')) &&
    // What `pack` last wrote for this version is no earlier package, and reading it through takes time.
    parse(name).name !== `${id}-${version}`;
  const found = await Promise.all(
    [...new Set(folders)].map(async (folder) =>
      (await readdir(folder).catch(() => [])).filter(isPackage).map((name) => join(folder, name)),
    ),
  );
  return found.flat();
}

/** A Mosael version may be any text. */
function compareAge({ version: a }: Plugin, { version: b }: Plugin): number {
  return validVersion(a) && validVersion(b) ? compareVersions(a, b) : a.localeCompare(b, 'en', { numeric: true });
}
