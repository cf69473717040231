import { statSync } from 'node:fs';
import type { Grant } from '@plugyard/core';

/** The folders among the paths that may be read or written. */
export function grantedFolders(grants: readonly Grant[] = []): string[] {
  const paths = grants.filter(({ kind }) => kind === 'read' || kind === 'write').map(({ target }) => target);
  return [...new Set(paths)].filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
}
