import type { Plugin, PluginFormat } from '@plugyard/core';

/** A plugin as a Mercury catalog or a Mosael index lists it, as plain JSON. */
export interface CatalogEntry extends Pick<Plugin, 'id' | 'name' | 'version' | 'description' | 'author' | 'homepage'> {
  /** The format of the entry, which need not be that of its package. */
  format: PluginFormat;
  /** The catalog's own label, such as `official`. It is not verified. */
  tier?: string;
  /** For `checkCompatibility`, before anything is downloaded. */
  requires: Plugin['requires'];
  tools: string[];
  /** A list is absent when the entry's format cannot carry it, and empty when the entry asks for nothing. */
  permissions: { hosts?: string[]; secrets?: string[]; labels?: string[] };
  /** By `platform-arch`, or under `any`. Never empty. */
  artifacts: Record<string, CatalogArtifact>;
}

export interface CatalogArtifact {
  /** Absolute. It is a `file:` URL only in a catalog that is a local file. */
  url: string;
  /** In lower-case hex. A Mercury entry always has one. */
  sha256?: string;
  /** For display. */
  size?: number;
}
