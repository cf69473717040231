import { join } from 'node:path';
import {
  type Artifact,
  type Asset,
  isJsonObject,
  type Json,
  type JsonObject,
  type Progress,
  success,
  type ToolSuccess,
} from '@plugyard/core';
import { type AddressPolicy, download } from '@plugyard/sandboxed-fetch';
import type { Masker } from '@plugyard/secrets-store';
import { downloadProgress } from './download-progress.js';
import { safeFileName } from './file-name.js';
import { type AssetLibrary, type Draft, MAX_ASSET_BYTES, type Provenance, readFile, writeDraft } from './library.js';

export interface Intake extends Provenance {
  library: AssetLibrary;
  /** The plugin's own, so that the host fetches nothing that the plugin could not. */
  policy: AddressPolicy;
  /** An empty folder on the home's file system, which the caller removes. */
  dir: string;
  signal: AbortSignal | undefined;
  onProgress: ((progress: Progress) => void) | undefined;
  /** For the names in the library, which every caller may list. */
  masker: Masker;
  /** The result gives the files' names unmasked. */
  keepsData: boolean;
}

/** Takes every artifact into the library, or none, and gives the result with their ids in it. */
export async function takeArtifacts(
  artifacts: readonly Artifact[],
  data: Json | undefined,
  intake: Intake,
): Promise<ToolSuccess> {
  const drafts: Draft[] = [];
  for (const [index, { source, name }] of artifacts.entries())
    drafts.push(await fetchDraft({ source, name: intake.masker.text(name) }, join(intake.dir, String(index)), intake));
  const assets = await intake.library.accept(drafts, intake);
  const named = intake.keepsData
    ? assets.map((asset, index) => ({ ...asset, name: safeFileName(artifacts[index]?.name ?? '') }))
    : assets;
  return { ...success(withAssetIds(isJsonObject(data) ? data : {}, artifacts, named)), assets };
}

async function fetchDraft(
  { source, name }: Artifact,
  file: string,
  { policy, signal, onProgress }: Intake,
): Promise<Draft> {
  if ('path' in source) return writeDraft(readFile(source.path), file, name, signal);
  const downloaded = await download(source.url, {
    policy,
    headers: source.headers,
    destination: file,
    maxBytes: MAX_ASSET_BYTES,
    signal,
    onProgress: (bytes) => onProgress?.(downloadProgress(name, bytes)),
  });
  return { ...downloaded, file, name };
}

function withAssetIds(data: JsonObject, artifacts: readonly Artifact[], assets: readonly Asset[]): JsonObject {
  const output = { ...data };
  const listed: (JsonObject & { asset_id: string })[] = [];
  for (const [index, { id, name }] of assets.entries()) {
    const item = artifacts[index]?.listed;
    if (!item) {
      Object.assign(output, { asset_id: id, asset_name: name });
      continue;
    }
    listed.push({ ...item.extra, asset_id: id, asset_name: name });
    if (item.port && !Object.hasOwn(output, item.port)) output[item.port] = id;
  }
  if (!listed[0]) return output;
  return { asset_id: listed[0].asset_id, ...output, assets: listed, asset_ids: listed.map((item) => item.asset_id) };
}
