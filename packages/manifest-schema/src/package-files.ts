import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeUtf8 } from '@plugyard/core';
import type { PackageFiles } from './format.js';
import { MAX_MANIFEST_BYTES } from './parse.js';

export function filesIn(dir: string): PackageFiles {
  const statOf = (path: string): ReturnType<typeof statSync> => statSync(join(dir, path), { throwIfNoEntry: false });
  return {
    read(path) {
      const stats = statOf(path);
      return stats?.isFile() && stats.size <= MAX_MANIFEST_BYTES
        ? decodeUtf8(readFileSync(join(dir, path)))
        : undefined;
    },
    list: (folder) =>
      statOf(folder)?.isDirectory()
        ? readdirSync(join(dir, folder))
            .filter((name) => !name.startsWith('.'))
            .sort()
        : [],
  };
}
