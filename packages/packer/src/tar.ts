import { PassThrough, pipeline, Transform } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { extract, type Header } from 'tar-stream';
import type { PackageFile } from './files.js';
import { parallelGzip } from './pack/parallel-gzip.js';
import { tarRecords } from './pack/tar-records.js';

const CHUNK_BYTES = 256 * 1024;

/** Nothing about an entry is checked here: its name may lead anywhere. */
export interface TarEntry extends Pick<Header, 'name' | 'type' | 'size' | 'mode' | 'mtime'> {
  linkname?: string;
  /** Gives exactly `size` bytes. It can be called once, and only before the next entry is asked for. */
  read: PackageFile['read'];
}

/** A gzipped tar, made as it is read. `level` is zlib's. */
export function writeTar(
  entries: Iterable<TarEntry> | AsyncIterable<TarEntry>,
  level?: number,
): AsyncIterable<Uint8Array> {
  return parallelGzip(tarRecords(entries), level);
}

/**
 * It ends only after the last byte of `input`, and so after gzip's checksum has been compared. `checkSize` is told how
 * many bytes of tar there have been, and can give an error to fail with.
 */
export async function* readTarEntries(
  input: AsyncIterable<Uint8Array>,
  { isGzip, checkSize }: { isGzip: boolean; checkSize?: (tarBytes: number) => Error | undefined },
): AsyncGenerator<TarEntry> {
  let tarBytes = 0;
  // A generator here would destroy `inflate` as soon as it ends, while padding after the gzip is still being written.
  const counted = new Transform({
    transform(chunk: Buffer, _encoding, done) {
      tarBytes += chunk.length;
      done(checkSize?.(tarBytes), chunk);
    },
  });
  const entries = extract();
  const inflate = isGzip ? createGunzip({ chunkSize: CHUNK_BYTES }) : new PassThrough();
  // A failure anywhere destroys `entries`, and so surfaces below.
  pipeline(input, inflate, counted, entries as unknown as NodeJS.WritableStream, () => {});
  for await (const entry of entries) {
    yield { ...entry.header, read: () => entry as AsyncIterable<Uint8Array> };
    entry.resume();
  }
}
