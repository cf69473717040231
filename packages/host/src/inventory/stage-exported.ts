import { PlugyardError } from '@plugyard/core';
import type { PluginsApi } from '../api/plugins-api.js';
import type { SourceOptions } from '../installs/installer.js';
import type { InstallPreview } from '../installs/preview.js';
import type { ExportedPlugin } from './inventory.js';

/** Fetches exactly the code that was exported, or throws `CHECKSUM_MISMATCH`. */
export async function stageExported(
  plugins: PluginsApi,
  wanted: ExportedPlugin,
  given: SourceOptions,
): Promise<InstallPreview> {
  const { id, version, hash, source, lock } = wanted;
  const options = { ...given, lock };
  let found = await fetch(plugins, wanted, options);
  for (const exact of found.hash === hash ? [] : addressesOfVersion(wanted)) {
    const older = await plugins.preview(exact, options).catch(() => undefined);
    if (!older) continue;
    await plugins.discard(found.ticket);
    found = older;
    break;
  }
  if (found.hash === hash && found.plugin.id === id) return found;
  await plugins.discard(found.ticket);
  const what =
    found.plugin.version === version
      ? `other files for ${id} ${version}`
      : `${id} ${found.plugin.version}, not ${version}`;
  throw new PlugyardError(
    'CHECKSUM_MISMATCH',
    `${source.ref} now gives ${what}: its hash is ${found.hash}, and the file has ${hash}.`,
    {
      hint: 'It was not installed. If you trust the new code, install it by itself, and export again.',
    },
  );
}

function fetch(
  plugins: PluginsApi,
  { id, source, instances }: ExportedPlugin,
  options: SourceOptions,
): Promise<InstallPreview> {
  const { kind, ref, server } = source;
  if (kind === 'catalog' || kind === 'built-in')
    return plugins.preview(id, { ...options, from: ref, unlisted: kind === 'catalog' });
  // An upload has only its name, so it is looked for beside the exported file.
  if (!server) return plugins.preview(ref, options);
  // Install scripts reach the hosts that the server is granted.
  const targets = (wanted: string): string[] =>
    (instances[0]?.grants ?? []).filter((it) => it.kind === wanted).map((it) => it.target);
  return plugins.previewAdd(server, {
    ...options,
    offers: false,
    hosts: targets('host'),
    publicHosts: targets('public-host'),
  });
}

/** Where a source that has moved on still has this version. */
function addressesOfVersion({ source: { kind, ref }, version }: ExportedPlugin): string[] {
  if (kind === 'github' && !ref.includes('@')) return [`${ref}@v${version}`, `${ref}@${version}`];
  return kind === 'url' && ref.endsWith('/versions/latest')
    ? [ref.replace(/latest$/, encodeURIComponent(version))]
    : [];
}
