import { realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isInside, isJsonObject, type Json, type JsonObject } from '@plugyard/core';

/** A client's roots, cut down to `folders`: a root within one stays, and one that holds some gives way to those. */
export function cutRoots(roots: Json | undefined, folders: readonly string[]): JsonObject[] {
  const cut = (Array.isArray(roots) ? roots.filter(isJsonObject) : []).flatMap((root): JsonObject[] => {
    const path = realPathOf(root.uri);
    if (path === undefined) return [];
    if (folders.some((folder) => isInside(path, folder))) return [{ ...root, uri: pathToFileURL(path).href }];
    return folders
      .filter((folder) => isInside(folder, path))
      .map((folder) => ({ uri: pathToFileURL(folder).href, name: basename(folder) }));
  });
  return [...new Map(cut.map((root) => [root.uri, root])).values()];
}

/** Undefined for what is no file of this machine. */
function realPathOf(uri: Json | undefined): string | undefined {
  try {
    return realpathSync(fileURLToPath(uri as string));
  } catch {
    return undefined;
  }
}
