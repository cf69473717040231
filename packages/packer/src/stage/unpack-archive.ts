import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { PlugyardError } from '@plugyard/core';
import { readArchive } from '../archive/read-archive.js';
import { ARCHIVE_LIMITS } from '../limits.js';
import { accessFor } from '../remote.js';
import type { LocalFile, RemoteFile } from './locate.js';
import { readLoneManifest } from './lone-manifest.js';
import type { StageOptions } from './stage-package.js';
import type { TreeWriter } from './tree-writer.js';

/** Nothing is unpacked before the checksum has passed. Resolves to the archive's SHA-256. */
export async function unpackArchive(
  archive: LocalFile | RemoteFile,
  workDir: string,
  tree: TreeWriter,
  options: StageOptions,
): Promise<string> {
  const path = 'path' in archive ? archive.path : join(workDir, 'download');
  if ('url' in archive) await downloadTo(path, archive, options);
  const actual = await hashFile(path, options.signal);
  for (const expected of [options.sha256, archive.sha256]) {
    if (expected === undefined || expected.toLowerCase() === actual) continue;
    throw new PlugyardError('CHECKSUM_MISMATCH', `The package has SHA-256 ${actual}, and ${expected} was expected.`, {
      hint: 'Nothing was installed. Try again, and tell its publisher if it still differs.',
    });
  }
  const lone = await readLoneManifest(path);
  if (lone && 'url' in lone) {
    const typed = 'typed' in archive ? archive.typed : undefined;
    return unpackArchive({ ...lone, typed }, await mkdtemp(join(workDir, 'bundle-')), tree, {
      ...options,
      sha256: undefined,
    });
  }
  if (lone) {
    await tree.addFile(lone);
    return actual;
  }
  // Reading the headers is far quicker than making files, so a bad entry late in the archive is found before any is made.
  for await (const _ of readArchive(path)) options.signal?.throwIfAborted();
  for await (const file of readArchive(path)) await tree.addFile(file);
  return actual;
}

async function downloadTo(
  destination: string,
  { url, typed, headers }: RemoteFile,
  options: StageOptions,
): Promise<void> {
  const { download } = await import('@plugyard/sandboxed-fetch');
  const access = await accessFor(typed, options);
  const { onProgress } = options;
  await download(url, { ...access, destination, headers, onProgress, maxBytes: ARCHIVE_LIMITS.bytes });
}

/** A file over the limit is not read to its end, since it is refused in the next step. */
async function hashFile(path: string, signal: AbortSignal | undefined): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20, end: ARCHIVE_LIMITS.bytes, signal }))
    hash.update(chunk);
  return hash.digest('hex');
}
