import { existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type ErrorInfo, PlugyardError, toErrorInfo } from '@plugyard/core';
import { loadManifest } from '@plugyard/manifest-schema';
import { identityOf, type PluginIdentity } from '../instances/describe.js';
import type { Parts } from '../parts.js';
import type { Installer } from './installer.js';
import { type PermissionLine, permissionLines } from './permission-lines.js';

/** One that awaits consent is new, or has changed so that it could do more. `enable` installs it. */
export type ScanEntry = { dir: string } & (
  | { status: 'installed' | 'updated' | 'awaiting-consent'; plugin: PluginIdentity; permissions: PermissionLine[] }
  | { status: 'broken'; error: ErrorInfo }
);

export interface ScanReport {
  /** Where to put plugins' folders. */
  folder: string;
  found: ScanEntry[];
}

/** Looks at each folder in the plugins folder. It changes none of them, and runs nothing that the owner has not agreed to. */
export async function scan(parts: Parts, installer: Installer, signal: AbortSignal): Promise<ScanReport> {
  const { home, preferences } = parts.context;
  const dirs = (await readdir(home.plugins))
    .filter((name) => !name.startsWith('.') && name !== '__MACOSX')
    .sort()
    .map((name) => join(home.plugins, name))
    .filter((dir) => existsSync(dir) && statSync(dir).isDirectory());
  const dirsById = new Map<string, string>();
  const found: ScanEntry[] = [];
  for (const dir of dirs) {
    try {
      found.push(await inspect(dir, dirsById, parts, installer, signal));
    } catch (error) {
      signal.throwIfAborted();
      found.push({ dir, status: 'broken', error: toErrorInfo(error) });
    }
  }
  preferences.set('cache:scan', found);
  return { folder: home.plugins, found };
}

async function inspect(
  dir: string,
  dirsById: Map<string, string>,
  { registry, context }: Parts,
  installer: Installer,
  signal: AbortSignal,
): Promise<ScanEntry> {
  const manifest = (await loadManifest(dir, { locale: context.locale, formats: context.options.formats })).plugin;
  const plugin = identityOf(manifest);
  const twin = dirsById.get(plugin.id.toLowerCase());
  if (twin)
    throw new PlugyardError('ALREADY_EXISTS', `${twin} has the id ${plugin.id} too.`, {
      hint: 'Remove one, or change its id.',
    });
  dirsById.set(plugin.id.toLowerCase(), dir);

  const permissions = permissionLines(manifest, registry.settingsUnder(manifest));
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
