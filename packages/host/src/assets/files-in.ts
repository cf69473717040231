import { constants } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Asset,
  type Caller,
  expandSchemas,
  isJsonObject,
  type Json,
  type JsonObject,
  mapMembers,
  memberOf,
  usableAsset,
} from '@plugyard/core';
import type { AssetLibrary } from './library.js';

/**
 * Looks up the assets that `input` names in its `"format": "asset"` fields, and throws if one does not exist or is not
 * the caller's to use. Returns what copies them into a call's folder and gives the input with paths in their place,
 * if there are any.
 */
export function planFilesIn(
  schema: JsonObject,
  input: JsonObject,
  library: AssetLibrary,
  caller: Caller,
): ((outputDir: string) => Promise<JsonObject>) | undefined {
  const assets: Asset[] = [];
  mapAssetFields(schema, input, (id) => {
    assets.push(usableAsset(library.get(id), caller));
    return id;
  });
  if (assets.length === 0) return undefined;
  return async (outputDir) => {
    const paths: string[] = [];
    for (const [index, { id, name }] of assets.entries()) {
      // A folder each, so that two assets with one name both keep it.
      const dir = join(outputDir, 'inputs', String(index + 1));
      await mkdir(dir, { recursive: true });
      await copyFile(library.pathOf(id), join(dir, name), constants.COPYFILE_FICLONE);
      paths.push(join(dir, name));
    }
    return mapAssetFields(schema, input, (id) => paths.shift() ?? id);
  };
}

/** Replaces each asset id in `input`, at any depth, always in the same order. */
function mapAssetFields(root: JsonObject, input: JsonObject, replace: (id: string) => string): JsonObject {
  function visit(value: Json, given: (Json | undefined)[]): Json {
    const schemas = expandSchemas(given, root);
    if (schemas.length === 0) return value;
    if (typeof value === 'string')
      return value && schemas.some(({ format }) => format === 'asset') ? replace(value) : value;
    if (Array.isArray(value)) return value.map((item, index) => visit(item, itemSchemas(schemas, index)));
    return isJsonObject(value) ? mapMembers(value, (member, key) => visit(member, memberSchemas(schemas, key))) : value;
  }
  return visit(input, [root]) as JsonObject;
}

function itemSchemas(schemas: JsonObject[], index: number): (Json | undefined)[] {
  return schemas.map(({ prefixItems, items }) => {
    if (Array.isArray(prefixItems) && index < prefixItems.length) return prefixItems[index];
    return Array.isArray(items) ? items[index] : items;
  });
}

function memberSchemas(schemas: JsonObject[], key: string): (Json | undefined)[] {
  return schemas.map(({ properties, additionalProperties }) => memberOf(properties, key) ?? additionalProperties);
}
