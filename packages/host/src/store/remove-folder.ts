import { chmod, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { hasSystemCode } from '@plugyard/core';

/** `rm -rf`, also for a tree in which a plugin has left read-only folders, as Go's module cache does. */
export async function removeFolder(dir: string): Promise<void> {
  try {
    await rm(dir, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    if (!hasSystemCode(error, 'EACCES')) throw error;
    await makeWritable(dir);
    await rm(dir, { recursive: true, force: true });
  }
}

async function makeWritable(dir: string): Promise<void> {
  await chmod(dir, 0o700);
  for (const entry of await readdir(dir, { withFileTypes: true })) {
    if (entry.isDirectory()) await makeWritable(join(dir, entry.name));
  }
}
