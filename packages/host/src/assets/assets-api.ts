import type { Asset } from '@plugyard/core';
import { type AssetLibrary, type AssetQuery, readFile, type Upload } from './library.js';

/** The media library: the files that tools take and make. */
export interface AssetsApi {
  /** Copies a file in. */
  add(path: string, options?: { name?: string; signal?: AbortSignal }): Promise<Asset>;
  addBytes(bytes: AsyncIterable<Uint8Array>, options: Upload): Promise<Asset>;
  /** Newest first. */
  list(query?: AssetQuery): Promise<Asset[]>;
  get(id: string): Promise<Asset>;
  /** `end` is inclusive, as in an HTTP range. */
  read(id: string, range?: { start?: number; end?: number }): Promise<AsyncIterable<Uint8Array>>;
  /** `target` is a file, or a folder to put it in under its own name. */
  export(id: string, target: string, options?: { overwrite?: boolean }): Promise<{ path: string }>;
  remove(id: string): Promise<Asset>;
}

export function assetsApi(assets: AssetLibrary): AssetsApi {
  return {
    add: (path, { name, signal } = {}) => assets.addFile(path, name, signal),
    addBytes: (bytes, options) => assets.addStream(bytes, options),
    list: async (query) => assets.list(query),
    get: async (id) => assets.get(id),
    read: async (id, range) => readFile(assets.pathOf(id), range),
    export: async (id, target, options) => ({ path: await assets.export(id, target, options) }),
    remove: (id) => assets.remove(id),
  };
}
