import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';

/** A regular file of a folder or an archive. */
export interface PackageFile {
  /** From the top of the package, with forward slashes. */
  path: string;
  size: number;
  isExecutable: boolean;
  /** A file of an archive can be read once, and only before the next is asked for. */
  read: () => Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
}

/** A file up to this size is handled in one piece, since a stream would cost more than its bytes do. */
export const SMALL_FILE_BYTES = 1024 * 1024;

const TIME_SLICE_MS = 10;

/** Exactly `size` bytes of the file at `path`, from `start`. */
export function* readChunks(path: string, size: number, start = 0): Generator<Buffer> {
  const fd = openSync(path, 'r');
  try {
    for (let done = 0; done < size; ) {
      const chunk = Buffer.allocUnsafe(Math.min(size - done, SMALL_FILE_BYTES));
      const count = readSync(fd, chunk, 0, chunk.length, start + done);
      if (count === 0) throw new Error(`${path} became shorter while it was read.`);
      done += count;
      yield chunk.subarray(0, count);
    }
  } finally {
    closeSync(fd);
  }
}

export async function readWhole(file: Pick<PackageFile, 'read'>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of file.read()) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/**
 * Small files are read and written synchronously, which is several times faster than the thread pool. Awaiting the
 * returned function between steps lets the rest of the process run every few milliseconds, and throws on a cancel.
 */
export function createYielder(signal?: AbortSignal): () => Promise<void> | undefined {
  let since = performance.now();
  async function takeBreak(): Promise<void> {
    await setImmediate();
    since = performance.now();
    signal?.throwIfAborted();
  }
  return () => (performance.now() - since > TIME_SLICE_MS || signal?.aborted ? takeBreak() : undefined);
}

/** The same order in every locale. */
export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}

/** What Finder and Explorer leave beside a person's files. */
export function isDesktopMetadata(name: string): boolean {
  return /^(__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini|Icon\r|\._.*)$/i.test(name);
}
