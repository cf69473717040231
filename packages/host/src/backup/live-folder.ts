import { closeSync, constants, fstatSync, openSync, readlinkSync, readSync, type Stats, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { hasSystemCode, isInside } from '@plugyard/core';
import { type WalkEntry, type WalkOptions, walk } from '@plugyard/process-sandbox/walk';

const CHUNK_BYTES = 1024 * 1024;
const MAX_PASSES = 20;
/** Passes after the first copy only what has changed. This bounds them for a large file that never rests. */
const MAX_RECOPIED_BYTES = 1e9;
/** A file this large that has been left alone this long is read where it lies, so a backup needs little free space. */
const AT_REST = { bytes: 16e6, ms: 60_000 };

export interface CapturedEntry extends WalkEntry {
  /** Where a file's bytes were copied to. */
  copy?: string;
}

/**
 * A folder as it was at one moment, while its plugin goes on writing. It copies what has changed into `stagingDir`
 * until a whole pass finds nothing new. `isSettled` is false if no pass did.
 */
export async function captureFolder(
  dir: string,
  stagingDir: string,
  options: WalkOptions & { signal?: AbortSignal },
): Promise<{ entries: CapturedEntry[]; isSettled: boolean }> {
  const copies = new Map<string, string>();
  let captured = new Map<string, CapturedEntry>();
  let recopiedBytes = 0;
  for (let pass = 0; pass < MAX_PASSES && recopiedBytes < MAX_RECOPIED_BYTES; pass++) {
    const before = captured;
    captured = new Map();
    let hasChanged = false;
    for await (const entry of walk(dir, options)) {
      options.signal?.throwIfAborted();
      const { path, stats } = entry;
      const known = before.get(path);
      captured.set(path, known && isUnchanged(known.stats, stats) ? known : entry);
      if (captured.get(path) === known) continue;
      hasChanged = true;
      if (!stats.isFile() || (stats.size > AT_REST.bytes && Date.now() - stats.mtimeMs > AT_REST.ms)) continue;
      const copy = copies.get(path) ?? join(stagingDir, String(copies.size));
      copies.set(path, copy);
      if (pass > 0) recopiedBytes += stats.size;
      try {
        captured.set(path, { ...entry, copy, stats: await copyFileIn(dir, entry, copy) });
      } catch (error) {
        if (!hasSystemCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES')) throw error;
        captured.delete(path);
        if (hasSystemCode(error, 'EACCES')) options.onUnreadable?.(path);
      }
    }
    if (!hasChanged && captured.size === before.size) return { entries: [...captured.values()], isSettled: true };
  }
  return { entries: [...captured.values()], isSettled: false };
}

export function isUnchanged(before: Stats, now: Stats | undefined): boolean {
  return before.ino === now?.ino && before.size === now.size && before.ctimeMs === now.ctimeMs;
}

/** Resolves to what the file was when it was opened, since it may have been replaced after it was listed. */
async function copyFileIn(dir: string, { absolutePath }: WalkEntry, copy: string): Promise<Stats> {
  const source = openInside(dir, absolutePath);
  let target: number | undefined;
  try {
    target = openSync(copy, 'w', 0o600);
    const stats = fstatSync(source);
    for await (const chunk of readExactly(source, stats.size)) writeFileSync(target, chunk);
    return stats;
  } finally {
    closeSync(source);
    if (target !== undefined) closeSync(target);
  }
}

/** `size` bytes of a file beneath `dir`. */
export async function* readInside(dir: string, path: string, size: number): AsyncGenerator<Buffer> {
  const descriptor = openInside(dir, path);
  try {
    yield* readExactly(descriptor, size);
  } finally {
    closeSync(descriptor);
  }
}

/**
 * A jailed plugin could swap one of its folders for a link while it is walked, and so get the key into its own part of
 * the backup. On Linux, where the jail is, the kernel says which file was really opened.
 */
function openInside(dir: string, path: string): number {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  const opened = process.platform === 'linux' ? readlinkSync(`/proc/self/fd/${descriptor}`) : path;
  if (isInside(opened, dir) && fstatSync(descriptor).isFile()) return descriptor;
  closeSync(descriptor);
  throw Object.assign(new Error(`${path} was replaced while it was read.`), { code: 'ENOENT' });
}

/** A file that shrinks meanwhile is padded with zeros, as tar does, since its size has been announced. */
async function* readExactly(descriptor: number, size: number): AsyncGenerator<Buffer> {
  for (let done = 0; done < size; done += CHUNK_BYTES) {
    if (done > 0) await setImmediate();
    const chunk = Buffer.alloc(Math.min(size - done, CHUNK_BYTES));
    readSync(descriptor, chunk, 0, chunk.length, done);
    yield chunk;
  }
}
