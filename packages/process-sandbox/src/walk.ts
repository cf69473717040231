import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { hasSystemCode } from '@plugyard/core';

/** Synchronous calls are several times faster than the thread pool, and this many take about a millisecond. */
const ENTRIES_PER_TURN = 200;

export interface WalkEntry {
  /** From the top, with forward slashes. The top itself has the empty path. */
  path: string;
  absolutePath: string;
  stats: Stats;
}

export interface WalkOptions {
  /** A folder that is skipped is not entered. */
  skip?: (entry: WalkEntry) => boolean;
  onUnreadable?: (path: string) => void;
}

/**
 * Every entry of a tree that a plugin may be changing, each folder before what it holds. Links are not followed, and
 * what vanishes on the way is passed over.
 */
export async function* walk(dir: string, { skip, onUnreadable }: WalkOptions = {}): AsyncGenerator<WalkEntry> {
  const waiting = [''];
  let count = 0;
  for (let path = waiting.pop(); path !== undefined; path = waiting.pop()) {
    if (++count % ENTRIES_PER_TURN === 0) await setImmediate();
    const absolutePath = join(dir, path);
    let entry: WalkEntry;
    try {
      entry = { path, absolutePath, stats: lstatSync(absolutePath) };
      if (skip?.(entry)) continue;
      if (entry.stats.isDirectory())
        for (const name of readdirSync(absolutePath).reverse()) waiting.push(path ? `${path}/${name}` : name);
    } catch (error) {
      // A name that is not UTF-8 is listed with a replacement character, and then cannot be found.
      if (!hasSystemCode(error, 'ENOENT', 'ENOTDIR') || path.includes('\uFFFD')) onUnreadable?.(path);
      continue;
    }
    yield entry;
  }
}

/** What the folders take of the disk, as `du` counts it. After `signal` has fired, it is what was counted until then. */
export async function bytesOnDisk(dirs: readonly string[], signal?: AbortSignal): Promise<number> {
  let bytes = 0;
  for (const dir of dirs) {
    for await (const { stats } of walk(dir, { skip: () => signal?.aborted === true }))
      bytes += (stats.blocks * 512) / (stats.isFile() ? Math.max(stats.nlink, 1) : 1);
  }
  return Math.round(bytes);
}
