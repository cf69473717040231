import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import { type FileIssue, type Plugin, PlugyardError, toErrorInfo } from '@plugyard/core';
import { listFormats, loadManifest, type ReadOptions } from '@plugyard/manifest-schema';
import type { DownloadProgress } from '@plugyard/sandboxed-fetch';
import { findManifestPath } from '../archive/find-root.js';
import { checkAgainstEntry } from '../catalog/check-against-entry.js';
import type { CatalogEntry } from '../catalog/entry.js';
import { checkManifestIsKept } from '../folder/links.js';
import type { LeftOut } from '../folder/list-folder.js';
import type { RemoteOptions } from '../remote.js';
import type { Source } from '../source.js';
import { copyFolder } from './copy-folder.js';
import type { GitHubOptions } from './github.js';
import { locateArchive } from './locate.js';
import { type TreeOptions, TreeWriter } from './tree-writer.js';
import { unpackArchive } from './unpack-archive.js';

/** A `Source` whose catalog id has been looked up. `catalog` is the URL or the path as the owner added it. */
export type PackageSource =
  Exclude<Source, { kind: 'catalog' }> | { kind: 'entry'; entry: CatalogEntry; catalog: string };

/** An archive that is being made, by a function that adds each of its files to `tree`. It resolves to its SHA-256. */
interface NewArchive {
  kind: 'new archive';
  write: (tree: TreeWriter) => Promise<string>;
}

export interface StageOptions extends RemoteOptions, ReadOptions, Pick<TreeOptions, 'hashFiles'> {
  github?: GitHubOptions;
  /** The host's home. If a plugin's folder holds it, it is not copied, or the plugin could read every secret. */
  home?: string;
  /** What the archive must have, besides any checksum that its catalog or its release gives. */
  sha256?: string;
  onProgress?: (progress: DownloadProgress) => void;
}

export interface StagedPackage {
  /** The folder that holds the manifest. It is inside the staging folder, and ready to be renamed into place. */
  root: string;
  /** Of the paths, contents and executable bits, in hex. The same files give the same digest from any source. */
  digest: string;
  plugin: Plugin;
  /** What the manifest's parser ignored. */
  warnings: FileIssue[];
  /** What was not copied from a folder. */
  leftOut: LeftOut[];
  /** The archive's own SHA-256. Absent for a folder. */
  sha256?: string;
}

/**
 * Puts a plugin's files in a new folder inside `stagingDir`, and runs none of them. A catalog's package has passed its
 * checksum and `checkAgainstEntry`. On failure nothing is left, and it rejects with a `PlugyardError` or with the
 * reason of the signal.
 */
export async function stagePackage(
  source: PackageSource | NewArchive,
  stagingDir: string,
  options: StageOptions = {},
): Promise<StagedPackage> {
  // A folder that is no plugin is refused before any of it is copied.
  const original = source.kind === 'folder' && (await loadManifest(source.path, options));
  await mkdir(stagingDir, { recursive: true });
  const workDir = await mkdtemp(join(stagingDir, 'stage-'));
  const root = `${workDir}-package`;
  /** The owner never sees the staging folder, so messages must not name it. */
  const hideStagingPath = (text: string): string =>
    text.replaceAll(root + sep, source.kind === 'folder' ? source.path + sep : '');
  const relocate = (issue: FileIssue): FileIssue => ({ ...issue, file: hideStagingPath(issue.file) });
  try {
    const tree = new TreeWriter(join(workDir, 'files'), options);
    const origin = await fill(tree, source, workDir, options);
    if (original) checkManifestIsKept(original.file, origin.leftOut);
    await tree.move(
      source.kind === 'folder' ? '.' : posix.dirname(findManifestPath(tree.paths, listFormats(options))),
      root,
    );
    const { plugin, warnings } = await loadManifest(root, options);
    if (source.kind === 'entry') checkAgainstEntry(plugin, source.entry);
    tree.makeExecutable(plugin.executables);
    return { root, digest: tree.digest(), plugin, warnings: warnings.map(relocate), ...origin };
  } catch (error) {
    await rm(root, { recursive: true, force: true, maxRetries: 3 });
    options.signal?.throwIfAborted();
    const { code, message, issues, ...advice } = toErrorInfo(error, 'SOURCE_INVALID');
    throw new PlugyardError(code, hideStagingPath(message), { ...advice, issues: issues?.map(relocate), cause: error });
  } finally {
    await rm(workDir, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function fill(
  tree: TreeWriter,
  source: PackageSource | NewArchive,
  workDir: string,
  options: StageOptions,
): Promise<Pick<StagedPackage, 'leftOut' | 'sha256'>> {
  if (source.kind === 'folder') return { leftOut: await copyFolder(source.path, tree, options) };
  if (source.kind === 'new archive') return { leftOut: [], sha256: await source.write(tree) };
  return { leftOut: [], sha256: await unpackArchive(await locateArchive(source, options), workDir, tree, options) };
}
