import type { AssetLibrary } from '../assets/library.js';
import type { Workspace } from '../store/workspace.js';

/** After a host was killed: removes the asset files that it had not listed yet, or had not deleted yet. */
export async function clearLeftovers({
  workspace,
  assets,
}: {
  workspace: Workspace;
  assets: AssetLibrary;
}): Promise<void> {
  if (!workspace.hasAbandoned()) return;
  try {
    await assets.collectGarbage();
    workspace.sweep();
  } catch {
    // The home must open all the same, so that its owner can see what is wrong. The next host tries again.
  }
}
