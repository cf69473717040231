import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { readdir, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { removeFolder } from '@plugyard/host';

const openFolders = new Set<string>();

/** A new folder, which is removed by `remove`, or else when the process exits. */
export function makeTempFolder(): { path: string; remove: () => Promise<void> } {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'plugyard-')));
  if (openFolders.size === 0) process.on('exit', removeOpenFolders);
  openFolders.add(path);
  async function remove(): Promise<void> {
    await unlinkFiles(path);
    await removeFolder(path);
    openFolders.delete(path);
    if (openFolders.size === 0) process.off('exit', removeOpenFolders);
  }
  return { path, remove };
}

/** Takes half the time of `rm`, which looks at each file first. What it cannot remove is left for that. */
async function unlinkFiles(dir: string): Promise<void> {
  const entries = await readdir(dir, { withFileTypes: true }).catch(() => []);
  await Promise.allSettled(entries.map((entry) => (entry.isDirectory() ? unlinkFiles : unlink)(join(dir, entry.name))));
}

function removeOpenFolders(): void {
  for (const folder of openFolders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
