import { mkdtempSync, realpathSync, rmSync, unlink } from 'node:fs';
import { readdir } from 'node:fs/promises';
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
  const removals = entries.map((entry) => {
    const path = `${dir}/${entry.name}`;
    return entry.isDirectory() ? unlinkFiles(path) : new Promise((done) => unlink(path, done));
  });
  await Promise.all(removals);
}

function removeOpenFolders(): void {
  for (const folder of openFolders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
