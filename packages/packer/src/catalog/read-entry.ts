import { stripVTControlCharacters } from 'node:util';
import { isJsonObject, type Json, type JsonObject, type PluginFormat } from '@plugyard/core';
import { isPluginId, resolveText } from '@plugyard/manifest-schema/checks';
import type { CatalogArtifact, CatalogEntry } from './entry.js';

/** Its message says why the entry is skipped. */
export class BadEntry extends Error {}

export interface EntryContext {
  /** The base for relative links. */
  base: URL;
  locale: string | undefined;
  /** The format to assume for an entry that has no download link. */
  format: PluginFormat;
}

type FormatFields = Pick<CatalogEntry, 'format' | 'requires' | 'permissions' | 'artifacts'>;

/** A field that an install depends on must be valid. An invalid field that is only displayed is dropped. */
export function readEntry(json: Json, { base, locale, format }: EntryContext): CatalogEntry {
  if (!isJsonObject(json)) throw new BadEntry('It is not an object.');
  const id = text(json.id);
  if (!isPluginId(id)) throw new BadEntry('Its "id" is missing or is not a plugin id.');
  const version = text(json.version);
  if (!version) throw new BadEntry('Its "version" is missing or is not in quotes.');

  const shown = (value: Json | undefined): string => printable(resolveText(value, locale));
  const author = shown(isJsonObject(json.author) ? (json.author.name ?? json.author) : json.author);
  const [homepage, tier] = [text(json.homepage), text(json.tier)];
  const tools = Array.isArray(json.tools) ? json.tools : [];
  const isMercury = 'artifact' in json || 'artifacts' in json || (format === 'mercury' && !('download' in json));
  return {
    id,
    name: shown(json.name) || id,
    version,
    description: shown(json.description) || shown(json.summary),
    ...(author && { author }),
    ...(/^https?:\/\/\S+$/i.test(homepage) && { homepage }),
    ...(tier && { tier }),
    tools: tools.map((tool) => text(isJsonObject(tool) ? tool.name : tool)).filter(Boolean),
    ...(isMercury ? mercuryFields(json, base) : mosaelFields(json, base)),
  };
}

function mercuryFields(json: JsonObject, base: URL): FormatFields {
  const listed = Object.entries({
    ...object(json.artifacts, 'artifacts'),
    ...(json.artifact && { any: json.artifact }),
  });
  if (listed.length === 0) throw new BadEntry('It has neither "artifact" nor "artifacts".');
  const artifacts = listed.map(([platform, given]): [string, CatalogArtifact] => {
    const { url, sha256, size } = object(given, 'artifact');
    if (!sha256) throw new BadEntry('An artifact has no "sha256".');
    return [printable(platform), { ...artifact(url, sha256, base), ...(typeof size === 'number' && { size }) }];
  });
  const engines = object(json.engines, 'engines');
  const [mercury, pluginApi] = [text(engines.mercury), text(engines.pluginApi)];
  const { network, secrets } = object(json.permissions, 'permissions');
  return {
    format: 'mercury',
    requires: {
      ...(mercury && { mercury }),
      ...(pluginApi && { pluginApi }),
      ...(!json.artifact && { platforms: artifacts.map(([platform]) => platform) }),
    },
    permissions: { hosts: texts(network, 'permissions.network'), secrets: texts(secrets, 'permissions.secrets') },
    artifacts: Object.fromEntries(artifacts),
  };
}

function mosaelFields(json: JsonObject, base: URL): FormatFields {
  if (json.bundled === true && !json.download) throw new BadEntry('It comes with the Mosael app, and has no download.');
  return {
    format: 'mosael',
    requires: {},
    permissions: { labels: texts(json.permissions, 'permissions') },
    artifacts: { any: artifact(json.download, json.sha256, base) },
  };
}

function artifact(link: Json | undefined, checksum: Json | undefined, base: URL): CatalogArtifact {
  const url = text(link) ? URL.parse(text(link), base.href) : null;
  // A catalog on the network must not be able to name a file of this machine.
  if (!url || !['https:', 'http:', base.protocol].includes(url.protocol)) {
    throw new BadEntry('Its download link is missing, or is not an http or https address.');
  }
  if (!checksum) return { url: url.href };
  const [, sha256] = /^(?:sha256:)?([\da-f]{64})$/.exec(text(checksum).toLowerCase()) ?? [];
  if (!sha256) throw new BadEntry('Its "sha256" is not 64 hexadecimal digits.');
  return { url: url.href, sha256 };
}

function object(value: Json | undefined, field: string): JsonObject {
  const given = value ?? {};
  if (!isJsonObject(given)) throw new BadEntry(`Its "${field}" is not an object.`);
  return given;
}

function texts(value: Json | undefined, field: string): string[] {
  const given = value ?? [];
  if (!Array.isArray(given) || given.some((item) => typeof item !== 'string')) {
    throw new BadEntry(`Its "${field}" is not a list of strings.`);
  }
  return given.map(text);
}

function text(value: Json | undefined): string {
  return typeof value === 'string' ? printable(value) : '';
}

/** A catalog is untrusted text that is printed to a terminal. */
function printable(value: string): string {
  return stripVTControlCharacters(value)
    .replace(/\p{Cc}+/gu, ' ')
    .trim();
}
