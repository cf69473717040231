import { realpathSync, statSync } from 'node:fs';
import { resolve, sep } from 'node:path';

/** Where `path` leads with links resolved, if that is a regular file inside `realFolder`. */
export function resolveFileIn(realFolder: string, path: string): string | undefined {
  try {
    const real = realpathSync.native(resolve(realFolder, path));
    return real.startsWith(realFolder + sep) && statSync(real).isFile() ? real : undefined;
  } catch {
    return undefined;
  }
}
