import { existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { PlugyardError, toErrorInfo } from '@plugyard/core';
import type { Runtimes } from '@plugyard/launch/runtimes';
import { loadManifest, type ManifestFormat } from '@plugyard/manifest-schema';
import type { Registry } from '../instances/registry.js';
import type { Home } from '../store/home.js';
import { identityOf } from '../views/describe.js';
import { permissionLines } from '../views/permission-lines.js';
import type { Installer } from './installer.js';
import type { ScanEntry, ScannedFolders } from './scanned.js';

export interface ScanReport {
  /** Where to put plugins' folders. */
  folder: string;
  found: ScanEntry[];
}

export interface ScanDeps {
  home: Home;
  registry: Registry;
  runtimes: Runtimes;
  scanned: ScannedFolders;
  locale: string;
  formats?: readonly ManifestFormat[];
}

/** Looks at each folder in the plugins folder. It changes none of them, and runs nothing that the owner has not agreed to. */
export async function scanFolders(deps: ScanDeps, installer: Installer, signal: AbortSignal): Promise<ScanReport> {
  const { home, scanned } = deps;
  const dirs = (await readdir(home.plugins))
    .filter((name) => !name.startsWith('.') && name !== '__MACOSX')
    .sort()
    .map((name) => join(home.plugins, name))
    .filter((dir) => existsSync(dir) && statSync(dir).isDirectory());
  const dirsById = new Map<string, string>();
  const found: ScanEntry[] = [];
  for (const dir of dirs) {
    try {
      found.push(await inspect(dir, dirsById, deps, installer, signal));
    } catch (error) {
      signal.throwIfAborted();
      found.push({ dir, status: 'broken', error: toErrorInfo(error) });
    }
  }
  scanned.save(found);
  return { folder: home.plugins, found };
}

async function inspect(
  dir: string,
  dirsById: Map<string, string>,
  { registry, runtimes, locale, formats }: ScanDeps,
  installer: Installer,
  signal: AbortSignal,
): Promise<ScanEntry> {
  const manifest = (await loadManifest(dir, { locale, formats })).plugin;
  const plugin = identityOf(manifest);
  const twin = dirsById.get(plugin.id.toLowerCase());
  if (twin)
    throw new PlugyardError('ALREADY_EXISTS', `${twin} has the id ${plugin.id} too.`, {
      hint: 'Remove one, or change its id.',
    });
  dirsById.set(plugin.id.toLowerCase(), dir);

  const permissions = permissionLines(
    { plugin: manifest, traits: runtimes.traitsOf(manifest.runtime) },
    registry.settingsUnder(manifest),
  );
  const awaiting = { dir, status: 'awaiting-consent' as const, plugin, permissions };
  if (registry.plugin(plugin.id)?.current.origin.ref !== dir) return awaiting;
  const preview = await installer.previewUpdate(plugin.id, { signal });
  if (!preview) return { ...awaiting, status: 'installed' };
  if (preview.replaces?.widens) {
    await installer.discard(preview.ticket);
    return awaiting;
  }
  await installer.install(preview.ticket, { signal });
  return { ...awaiting, status: 'updated' };
}
