import { realpath } from 'node:fs/promises';
import { posix } from 'node:path';
import { createLinkResolver, interpreterTarget } from '../folder/links.js';
import { type LeftOut, listFolder } from '../folder/list-folder.js';
import { neverInstalled } from '../folder/never-installed.js';
import { FOLDER_LIMITS } from '../limits.js';
import type { StageOptions } from './stage-package.js';
import type { TreeWriter } from './tree-writer.js';

/** Resolves to what it left out. */
export async function copyFolder(dir: string, tree: TreeWriter, options: StageOptions): Promise<LeftOut[]> {
  const home = options.home && (await realpath(options.home));
  const listing = await listFolder(dir, {
    leaveOut: (item) => (item.absolutePath === home ? 'home of the host' : neverInstalled(item)),
    limits: FOLDER_LIMITS,
    signal: options.signal,
  });
  for (const folder of listing.folders) tree.addFolder(folder);
  for (const file of listing.files) await tree.addFile(file);

  const resolveLink = createLinkResolver(listing);
  for (const link of listing.links) {
    const inside = resolveLink(link);
    // Even an absolute link becomes relative, so that the copy does not depend on the original.
    const target =
      inside === undefined ? interpreterTarget(link) : posix.relative(`/${link.path}/..`, `/${inside}`) || '.';
    if (target) tree.addLink(link.path, target);
    else listing.leftOut.push({ path: link.path, reason: 'link to something not in the package' });
  }
  return listing.leftOut;
}
