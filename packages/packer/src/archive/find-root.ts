import { posix } from 'node:path';
import { PlugyardError, truncate } from '@plugyard/core';
import type { ManifestFormat } from '@plugyard/manifest-schema';

/**
 * How likely the file is to be the package's own manifest: lower is better, and `Infinity` is no manifest. A current
 * name at any depth beats an old or generic one, since many other tools have a `plugin.json`.
 */
export function rankAsManifest(path: string, formats: ManifestFormat[]): number {
  const name = posix.basename(path);
  const format = formats.find(({ files }) => files.includes(name));
  if (!format) return Infinity;
  const isCurrent = name === format.files[0] && !format.genericFiles?.includes(name);
  return path.split('/').length + (isCurrent ? 0 : 1000);
}

/** The shallowest manifest among an archive's paths. Its folder is the plugin. */
export function findManifestPath(paths: Iterable<string>, formats: ManifestFormat[]): string {
  const rank = (path: string): number => rankAsManifest(path, formats);
  const ranked = [...paths].filter((path) => rank(path) < Infinity).sort((a, b) => rank(a) - rank(b));
  const [best] = ranked;
  if (best === undefined) {
    throw new PlugyardError(
      'MANIFEST_NOT_FOUND',
      `The archive has no ${formats.map(({ files }) => files[0]).join(' or ')}.`,
      {
        hint: 'If it holds another archive, unpack it and install that one. Otherwise pack the plugin again.',
        remedy: { action: 'pack' },
      },
    );
  }
  const folders = new Set(ranked.filter((path) => rank(path) === rank(best)).map((path) => posix.dirname(path)));
  if (folders.size > 1) {
    throw new PlugyardError(
      'ARCHIVE_INVALID',
      `The archive holds several plugins: ${truncate([...folders].join(', '), 300)}.`,
      {
        hint: 'Unpack it and install the folder of the one that you want.',
      },
    );
  }
  return best;
}
