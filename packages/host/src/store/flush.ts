import { closeSync, fsyncSync, openSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { walk } from '@plugyard/process-sandbox/walk';

/** The size of Node's thread pool. Syncs that run together also share a commit of the file system's journal. */
const SYNCS_AT_ONCE = 4;
/** Windows syncs only what is open for writing, and never a folder. */
const IS_WINDOWS = process.platform === 'win32';

/** A new or renamed entry survives a power cut only once its folder is synced. */
export function flushFolder(dir: string): void {
  if (IS_WINDOWS) return;
  const descriptor = openSync(dir, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Makes `dir` and all that is in it survive a power cut. */
export async function flushTree(dir: string): Promise<void> {
  const entries = walk(dir);
  async function flushSome(): Promise<void> {
    for await (const { absolutePath, stats } of entries) {
      if (!stats.isFile() && (IS_WINDOWS || !stats.isDirectory())) continue;
      const handle = await open(absolutePath, IS_WINDOWS ? 'r+' : 'r');
      await handle.sync().finally(() => handle.close());
    }
  }
  await Promise.all(Array.from({ length: SYNCS_AT_ONCE }, flushSome));
}
