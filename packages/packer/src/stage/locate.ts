import { fileURLToPath } from 'node:url';
import { PlugyardError } from '@plugyard/core';
import { CURRENT_PLATFORM } from '@plugyard/manifest-schema/checks';
import type { CatalogEntry } from '../catalog/entry.js';
import { isWebAddress, parseWebAddress } from '../source.js';
import { findReleaseAsset } from './github.js';
import type { PackageSource, StageOptions } from './stage-package.js';

export interface LocalFile {
  path: string;
  sha256?: string | undefined;
}

export interface RemoteFile {
  url: string;
  /** The address that the owner typed, if this one derives from it. */
  typed: URL | undefined;
  headers?: Record<string, string>;
  sha256?: string | undefined;
}

/** Where the archive of a source is, and the checksum that was published for it. */
export async function locateArchive(
  source: Exclude<PackageSource, { kind: 'folder' }>,
  options: StageOptions,
): Promise<LocalFile | RemoteFile> {
  const { platform = CURRENT_PLATFORM } = options;
  switch (source.kind) {
    case 'archive':
      return { path: source.path };
    case 'url':
      return { url: source.url, typed: parseWebAddress(source.url) };
    case 'github':
      return findReleaseAsset(source, platform, options);
    case 'entry':
      return locateArtifact(source.entry, source.catalog, platform);
  }
}

function locateArtifact(entry: CatalogEntry, catalog: string, platform: string): LocalFile | RemoteFile {
  const artifact = entry.artifacts[platform] ?? entry.artifacts.any;
  if (!artifact) {
    const platforms = Object.keys(entry.artifacts).join(', ');
    throw new PlugyardError('INCOMPATIBLE', `${entry.id} is published for ${platforms}, and this is ${platform}.`, {
      hint: 'Ask its author for a package for this platform.',
    });
  }
  const { sha256 } = artifact;
  const url = new URL(artifact.url);
  const typed = isWebAddress(catalog) ? parseWebAddress(catalog) : undefined;
  if (!typed && url.protocol === 'file:') return { path: fileURLToPath(url), sha256 };
  // The password of an intranet index opens its downloads too. It is added here so that no entry holds it.
  if (url.origin === typed?.origin && !url.username)
    Object.assign(url, { username: typed.username, password: typed.password });
  return { url: url.href, typed, sha256 };
}
