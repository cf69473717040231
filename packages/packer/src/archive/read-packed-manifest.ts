import { type Plugin, PlugyardError } from '@plugyard/core';
import { listFormats, parseManifest, type ReadOptions } from '@plugyard/manifest-schema';
import { readWhole } from '../files.js';
import { findManifestPath, rankAsManifest } from './find-root.js';
import { refuseEntry } from './paths.js';
import { readArchive } from './read-archive.js';

/** Well above what a manifest may be, so that the manifest parser reports the limit. */
const MAX_READ_BYTES = 10e6;

/** The manifest of a .tgz or a .zip, without unpacking it. Throws as `stagePackage` does. */
export async function readPackedManifest(archive: string, options: ReadOptions = {}): Promise<Plugin> {
  const formats = listFormats(options);
  const candidates: string[] = [];
  let best: { rank: number; bytes?: Buffer } = { rank: Infinity };
  for await (const file of readArchive(archive)) {
    const rank = rankAsManifest(file.path, formats);
    if (rank < Infinity) candidates.push(file.path);
    if (rank < best.rank) best = { rank, bytes: file.size > MAX_READ_BYTES ? undefined : await readWhole(file) };
  }
  const file = findManifestPath(candidates, formats);
  if (!best.bytes) throw refuseEntry(file, 'is too large for a manifest');
  const parsed = parseManifest(best.bytes, { ...options, file });
  if (parsed.ok) return parsed.plugin;
  throw new PlugyardError('MANIFEST_INVALID', `The manifest in ${archive} is not valid.`, { issues: parsed.issues });
}
