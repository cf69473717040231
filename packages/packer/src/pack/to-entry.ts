import type { JsonObject, Plugin } from '@plugyard/core';
import type { ManifestFormat } from '@plugyard/manifest-schema';
import type { CatalogArtifact } from '../catalog/entry.js';
import { mentionsNetwork, NETWORK_LABEL } from '../catalog/network-label.js';

type PackedFile = Required<CatalogArtifact>;

export type ListKind = NonNullable<ManifestFormat['listedIn']>;

/** The entry for a Mercury catalog or a Mosael market index. */
export function toEntry(plugin: Plugin, file: PackedFile, list: ListKind): JsonObject {
  const { id, name, version, description, homepage } = plugin;
  const ownFields = list === 'catalog' ? catalogFields : indexFields;
  return { id, name, version, description, ...(homepage && { homepage }), ...ownFields(plugin, file) };
}

function catalogFields({ runtime, requires, tools, permissions }: Plugin, artifact: PackedFile): JsonObject {
  const { platforms, ...engines } = requires;
  return {
    kind: runtime.kind === 'module' ? 'in-process' : 'out-of-process',
    tier: 'community',
    engines,
    ...(platforms
      ? { artifacts: Object.fromEntries(platforms.map((platform) => [platform, artifact])) }
      : { artifact }),
    tools: tools.map((tool) => tool.name),
    permissions: { network: permissions.network.hosts, secrets: permissions.secrets },
  };
}

/** Owners decide by the entry's permissions, so they include network access that the manifest gets implicitly. */
function indexFields({ author, permissions }: Plugin, { url, sha256 }: PackedFile): JsonObject {
  const { labels, network } = permissions;
  const isUnlisted = (network.anyPublic !== undefined || network.hosts.length > 0) && !mentionsNetwork(labels);
  const listed = isUnlisted ? [...labels, NETWORK_LABEL] : labels;
  return { ...(author && { author }), download: url, sha256, permissions: listed };
}
