import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type Pack, pack } from 'tar-stream';
import { type PackageFile, readWhole, SMALL_FILE_BYTES } from '../files.js';
import { parallelGzip } from './parallel-gzip.js';

/** Not zero, which some tools warn about. */
const FIXED_TIME = new Date('2000-01-01T00:00:00Z');

export function writeTgz(files: PackageFile[]): AsyncIterable<Uint8Array> {
  const tar = pack();
  addFiles(tar, files).then(
    () => tar.finalize(),
    (error: Error) => tar.destroy(error),
  );
  return parallelGzip(tar as AsyncIterable<Uint8Array>);
}

async function addFiles(tar: Pack, files: PackageFile[]): Promise<void> {
  for (const file of files) {
    const header = { name: file.path, size: file.size, mode: file.isExecutable ? 0o755 : 0o644, mtime: FIXED_TIME };
    if (file.size > SMALL_FILE_BYTES) {
      await pipeline(
        Readable.from(file.read(), { objectMode: false }),
        tar.entry(header) as unknown as NodeJS.WritableStream,
      );
      continue;
    }
    const content = await readWhole(file);
    await new Promise<void>((resolve, reject) => {
      tar.entry(header, content, (error) => (error ? reject(error) : resolve())).on('error', reject);
    });
  }
}
