import type { PackageFile } from '../files.js';
import { writeTar } from '../tar.js';

/** Not zero, which some tools warn about. */
const FIXED_TIME = new Date('2000-01-01T00:00:00Z');
/** Half the work of zlib's default, for about 5% more bytes. */
const GZIP_LEVEL = 4;

export function writeTgz(files: PackageFile[]): AsyncIterable<Uint8Array> {
  return writeTar(
    files.map(({ path, size, isExecutable, read }) => ({
      name: path,
      type: 'file',
      size,
      mode: isExecutable ? 0o755 : 0o644,
      mtime: FIXED_TIME,
      read,
    })),
    GZIP_LEVEL,
  );
}
