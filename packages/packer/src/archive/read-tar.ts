import { createReadStream } from 'node:fs';
import { PassThrough, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { formatBytes } from '@plugyard/core';
import { extract, type Header } from 'tar-stream';
import { ARCHIVE_LIMITS, tooLarge } from '../limits.js';
import type { RawEntry } from './read-archive.js';

const CHUNK_BYTES = 256 * 1024;

/** Headers and padding belong to no file, and would be unbounded if only files were counted. */
const MAX_TAR_BYTES = ARCHIVE_LIMITS.bytes + ARCHIVE_LIMITS.entries * 2048;

const TYPES: Partial<Record<Header['type'], RawEntry['type']>> = {
  file: 'file',
  'contiguous-file': 'file',
  directory: 'folder',
  link: 'link',
  symlink: 'link',
};

export async function* readTar(archive: string, isGzip: boolean): AsyncGenerator<RawEntry> {
  const entries = extract();
  const input = createReadStream(archive, { highWaterMark: CHUNK_BYTES });
  const inflate = isGzip ? createGunzip({ chunkSize: CHUNK_BYTES }) : new PassThrough();
  // A failure anywhere destroys `entries`, and so surfaces below.
  pipeline(input, inflate, entries as unknown as NodeJS.WritableStream, () => {});
  let tarBytes = 0;
  inflate.on('data', (chunk: Buffer) => {
    tarBytes += chunk.length;
    if (tarBytes > MAX_TAR_BYTES) inflate.destroy(tooLarge(formatBytes(ARCHIVE_LIMITS.bytes)));
  });

  for await (const entry of entries) {
    const { name, type, size, mode } = entry.header;
    const read = (): AsyncIterable<Uint8Array> => entry as AsyncIterable<Uint8Array>;
    yield { name, type: TYPES[type] ?? 'special', size, isExecutable: (mode & 0o100) !== 0, read };
    entry.resume();
  }
}
