import type { PackageFile } from '../files.js';
import { writeTar } from '../tar.js';

/** Not zero, which some tools warn about. */
const FIXED_TIME = new Date('2000-01-01T00:00:00Z');
/** Past this, a package gets gzip's level 2, which takes a third of the time and gives about 15% more bytes. */
const LARGE_BYTES = 20e6;

export function writeTgz(files: PackageFile[]): AsyncIterable<Uint8Array> {
  const isLarge = files.reduce((sum, { size }) => sum + size, 0) > LARGE_BYTES;
  return writeTar(
    files.map(({ path, size, isExecutable, read }) => ({
      name: path,
      type: 'file',
      size,
      mode: isExecutable ? 0o755 : 0o644,
      mtime: FIXED_TIME,
      read,
    })),
    isLarge ? 2 : undefined,
  );
}
