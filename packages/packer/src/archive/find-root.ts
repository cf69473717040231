import { posix } from 'node:path';
import { PlugyardError, truncate } from '@plugyard/core';
import { MANIFEST_FILES } from '@plugyard/manifest-schema/checks';

const CURRENT_NAMES: string[] = [MANIFEST_FILES.mercury[0], MANIFEST_FILES.mosael[0]];
const ALL_NAMES: string[] = Object.values(MANIFEST_FILES).flat();

/**
 * How likely the file is to be the package's own manifest: lower is better, and `Infinity` is no manifest. A current
 * name at any depth beats an old one, since many other tools have a `plugin.json`.
 */
export function rankAsManifest(path: string): number {
  const name = posix.basename(path);
  if (!ALL_NAMES.includes(name)) return Infinity;
  return path.split('/').length + (CURRENT_NAMES.includes(name) ? 0 : 1000);
}

/** The shallowest manifest among an archive's paths. Its folder is the plugin. */
export function findManifestPath(paths: Iterable<string>): string {
  const ranked = [...paths]
    .filter((path) => rankAsManifest(path) < Infinity)
    .sort((a, b) => rankAsManifest(a) - rankAsManifest(b));
  const [best] = ranked;
  if (best === undefined) {
    throw new PlugyardError('MANIFEST_NOT_FOUND', `The archive has no ${CURRENT_NAMES.join(' or ')}.`, {
      hint: 'If it holds another archive, unpack it and install that one. Otherwise pack the plugin again.',
      remedy: { action: 'pack' },
    });
  }
  const folders = new Set(
    ranked.filter((path) => rankAsManifest(path) === rankAsManifest(best)).map((path) => posix.dirname(path)),
  );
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
