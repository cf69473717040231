import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isInside, tryOr } from '@plugyard/core';

/** Where `path` leads with links resolved, if that is a regular file inside `realFolder`. */
export function resolveFileIn(realFolder: string, path: string): string | undefined {
  return tryOr(undefined, () => {
    const real = realpathSync.native(resolve(realFolder, path));
    return isInside(real, realFolder) && statSync(real).isFile() ? real : undefined;
  });
}
