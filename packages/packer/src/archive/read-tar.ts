import { createReadStream } from 'node:fs';
import { formatBytes } from '@plugyard/core';
import { ARCHIVE_LIMITS, tooLarge } from '../limits.js';
import { readTarEntries, type TarEntry } from '../tar.js';
import type { RawEntry } from './read-archive.js';

/** Headers and padding belong to no file, and would be unbounded if only files were counted. */
const MAX_TAR_BYTES = ARCHIVE_LIMITS.bytes + ARCHIVE_LIMITS.entries * 2048;

const TYPES: Partial<Record<TarEntry['type'], RawEntry['type']>> = {
  file: 'file',
  'contiguous-file': 'file',
  directory: 'folder',
  link: 'link',
  symlink: 'link',
};

export async function* readTar(archive: string, isGzip: boolean): AsyncGenerator<RawEntry> {
  const checkSize = (tarBytes: number): Error | undefined =>
    tarBytes > MAX_TAR_BYTES ? tooLarge(formatBytes(ARCHIVE_LIMITS.bytes)) : undefined;
  const input = createReadStream(archive, { highWaterMark: 256 * 1024 });
  for await (const { name, type, size, mode, read } of readTarEntries(input, { isGzip, checkSize }))
    yield { name, type: TYPES[type] ?? 'special', size, isExecutable: (mode & 0o100) !== 0, read };
}
