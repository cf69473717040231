import { type PassThrough, Readable } from 'node:stream';
import { deferred } from '@plugyard/core';
import yazl from 'yazl';
import { type PackageFile, readWhole, SMALL_FILE_BYTES } from '../files.js';

const FILES_AT_ONCE = 32;

export function writeZip(files: PackageFile[]): AsyncIterable<Uint8Array> {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as PassThrough;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on('error', fail);
  addFiles(zip, files, fail).then(() => zip.end(), fail);
  return output;
}

/**
 * yazl deflates all buffers in parallel, with no bound, and streams one after another. So most files go in as buffers,
 * and every so often one goes in as a stream, which yazl opens only when the earlier ones are written.
 */
async function addFiles(zip: yazl.ZipFile, files: PackageFile[], fail: (error: Error) => void): Promise<void> {
  // A zip's time has no zone, and yazl reads it from the local one.
  const time = { mtime: new Date(2000, 0, 1, 12), forceDosTimestamp: true };
  for (const [index, file] of files.entries()) {
    const options = { ...time, mode: file.isExecutable ? 0o100755 : 0o100644 };
    if (file.size <= SMALL_FILE_BYTES && (index + 1) % FILES_AT_ONCE !== 0) {
      zip.addBuffer(await readWhole(file), file.path, options);
      continue;
    }
    const started = deferred();
    zip.addReadStreamLazy(file.path, options, (provide) => {
      started.resolve();
      provide(null, Readable.from(file.read(), { objectMode: false }).on('error', fail));
    });
    await started.promise;
  }
}
