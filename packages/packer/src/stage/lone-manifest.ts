import { readFile, stat } from 'node:fs/promises';
import { decodeUtf8, isJsonObject, PlugyardError, stringifyJson, tryParseJson } from '@plugyard/core';
import { bundleOf, REGISTRY_MANIFEST } from '@plugyard/manifest-schema';
import { statusOf } from '../catalog/registry.js';
import type { PackageFile } from '../files.js';

const MAX_BYTES = 2_000_000;

/**
 * A server.json comes with no archive around it, from a file or as a registry's answer. Gives the one file of its
 * package, or the bundle that it points to. Undefined for any other file.
 */
export async function readLoneManifest(
  path: string,
): Promise<PackageFile | { url: string; sha256: string } | undefined> {
  const text = (await stat(path)).size <= MAX_BYTES ? decodeUtf8(await readFile(path)) : undefined;
  // The text decides, so that the manifest's reader names the line of a file that does not parse.
  if (!text || !/^\s*\{/.test(text) || !/"(packages|remotes)"\s*:/.test(text)) return undefined;
  const json = tryParseJson(text);
  const listed = isJsonObject(json) && isJsonObject(json.server) ? json.server : undefined;
  if (listed && statusOf(json) === 'deleted') {
    throw new PlugyardError('SOURCE_INVALID', 'The registry has removed this server.', {
      hint: 'Registries remove spam and malware, so it was not installed.',
    });
  }
  const server = listed ?? json;
  const bytes = Buffer.from(listed ? stringifyJson(listed, 2) : text);
  const file = { path: REGISTRY_MANIFEST, size: bytes.length, isExecutable: false, read: () => [bytes] };
  return (isJsonObject(server) && bundleOf(server)) || file;
}
