import type { JsonObject, Plugin } from '@plugyard/core';
import type { ManifestFormat } from '@plugyard/manifest-schema';
import { mentionsNetwork, NETWORK_LABEL } from '../catalog/network-label.js';

export interface PackedFile {
  url: string;
  sha256: string;
  size: number;
}

export type ListKind = NonNullable<ManifestFormat['listedIn']>;

const OWN_FIELDS: Record<ListKind, typeof catalogFields> = { catalog: catalogFields, 'market index': indexFields };

/** The entry for a Mercury catalog or a Mosael market index. */
export function toEntry(plugin: Plugin, file: PackedFile, list: ListKind): JsonObject {
  const { id, name, version, description, homepage } = plugin;
  return { id, name, version, description, ...(homepage && { homepage }), ...OWN_FIELDS[list](plugin, file) };
}

function catalogFields({ runtime, requires, tools, permissions }: Plugin, file: PackedFile): JsonObject {
  const { platforms, ...engines } = requires;
  const artifact = { ...file };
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
