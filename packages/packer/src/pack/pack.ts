import { createHash } from 'node:crypto';
import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { type JsonObject, PlugyardError, toErrorInfo } from '@plugyard/core';
import { type FormatOptions, type LoadedManifest, loadManifest, verifyFiles } from '@plugyard/manifest-schema';
import type { PackageFile } from '../files.js';
import type { LeftOut } from '../folder/list-folder.js';
import { checkManifestIsKept } from '../folder/links.js';
import { checkArchiveSize } from '../limits.js';
import { renameWithRetry } from '../rename.js';
import { type StagedPackage, type StageOptions, stagePackage } from '../stage/stage-package.js';
import type { TreeWriter } from '../stage/tree-writer.js';
import { selectFiles } from './select-files.js';
import { type ListKind, toEntry } from './to-entry.js';

export interface Packed {
  /** The archive's absolute path. */
  file: string;
  sha256: string;
  size: number;
  /** To paste into a catalog or an index. Its link is the bare file name, which works when the two sit side by side. */
  entry: JsonObject;
  /** The kind of list that `entry` is for. */
  listedIn: ListKind;
  /** The name to give the file on a GitHub release, if its format prescribes one. */
  releaseAsset?: string;
  leftOut: LeftOut[];
}

export interface PackOptions extends FormatOptions {
  /** Default: the plugin's folder. */
  outDir?: string;
  /** The folder's manifest, from a caller that has loaded it and run `verifyFiles`. Neither is then repeated. */
  verified?: LoadedManifest;
}

const WRITERS = {
  tgz: async () => (await import('./write-tgz.js')).writeTgz,
  zip: async () => (await import('./write-zip.js')).writeZip,
};

/**
 * Writes `ID-VERSION.tgz` or `ID-VERSION.zip`, whichever the plugin's format uses.
 * The bytes depend only on the paths, contents and executable bits of the files.
 */
export function pack(dir: string, options: PackOptions = {}): Promise<Packed> {
  return writePackage(dir, options, (file) => file.read());
}

/**
 * Packs into `workDir`, and stages the package there as `stagePackage` would. Each file is read once, and the same
 * bytes go to the archive and to the staged folder.
 */
export async function packAndStage(
  dir: string,
  workDir: string,
  options: Omit<PackOptions, 'outDir'> & Pick<StageOptions, 'signal' | 'hashFiles'> = {},
): Promise<{ packed: Packed; staged: StagedPackage }> {
  let packed!: Packed;
  async function write(tree: TreeWriter): Promise<string> {
    packed = await writePackage(dir, { ...options, outDir: workDir }, (file) => tree.tee(file));
    return packed.sha256;
  }
  const staged = await stagePackage({ kind: 'new archive', write }, workDir, options);
  return { packed, staged };
}

async function writePackage(
  dir: string,
  { outDir = dir, verified, formats }: PackOptions,
  read: (file: PackageFile) => ReturnType<PackageFile['read']>,
): Promise<Packed> {
  const { plugin, format, file: manifestFile } = verified ?? (await loadManifest(dir, { formats }));
  if (!verified) await verifyFiles(plugin, dir);
  const { archive, listedIn = 'market index', releaseAsset } = format;
  // A Mosael version may be any text.
  const name = `${plugin.id}-${plugin.version.replace(/[^\w.+-]/g, '_')}.${archive}`;
  const file = resolve(outDir, name);
  try {
    const { files, leftOut } = await selectFiles(dir, plugin, name);
    checkManifestIsKept(manifestFile, leftOut);
    const write = await WRITERS[archive]();
    const contents = files.map((item) => ({ ...item, read: () => read(item) }));
    const { sha256, size } = await save(() => write(contents), file);
    const entry = toEntry(plugin, { url: name, sha256, size }, listedIn);
    return { file, sha256, size, entry, listedIn, releaseAsset, leftOut };
  } catch (error) {
    throw PlugyardError.from(toErrorInfo(error, 'SOURCE_INVALID'));
  }
}

/** Copies a package into `outDir`, under its own name. */
export async function copyPacked(packed: Packed, outDir: string): Promise<Packed> {
  const file = resolve(outDir, basename(packed.file));
  try {
    await replaceWhole(file, (partial) => copyFile(packed.file, partial));
    return { ...packed, file };
  } catch (error) {
    throw PlugyardError.from(toErrorInfo(error, 'SOURCE_INVALID'));
  }
}

async function save(makeChunks: PackageFile['read'], file: string): Promise<Pick<Packed, 'sha256' | 'size'>> {
  const hash = createHash('sha256');
  let size = 0;
  async function* measured(): AsyncGenerator<Uint8Array> {
    for await (const chunk of makeChunks()) {
      hash.update(chunk);
      size += chunk.length;
      yield chunk;
    }
  }
  await replaceWhole(file, (partial) => writeFile(partial, measured()).then(() => checkArchiveSize(size)));
  return { sha256: hash.digest('hex'), size };
}

/** An existing file of that name is replaced only once the new one is complete. */
async function replaceWhole(file: string, write: (partial: string) => Promise<void>): Promise<void> {
  const partial = `${file}.part`;
  await mkdir(dirname(file), { recursive: true });
  try {
    await write(partial);
    await renameWithRetry(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}
