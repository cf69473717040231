import type { PackageFile } from '../files.js';
import { writePlainTar } from '../tar.js';
import { parallelGzip } from './parallel-gzip.js';

/** Not zero, which some tools warn about. */
const FIXED_TIME = new Date('2000-01-01T00:00:00Z');

export function writeTgz(files: PackageFile[]): AsyncIterable<Uint8Array> {
  return parallelGzip(tarOf(files));
}

export function tarOf(files: PackageFile[]): AsyncIterable<Uint8Array> {
  return writePlainTar(
    files.map(({ path, size, isExecutable, read }) => ({
      name: path,
      type: 'file',
      size,
      mode: isExecutable ? 0o755 : 0o644,
      mtime: FIXED_TIME,
      read,
    })),
  );
}
