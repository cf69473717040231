import type { JsonObject, PluginFormat } from '@plugyard/core';
import { schemas } from './schemas.js';

export * from './checks.js';
export { type LoadedManifest, loadManifest } from './load.js';
export { type ParsedManifest, type ParseOptions, parseManifest, type ReadOptions } from './parse.js';
export { isDependencyIssue } from './unknown-keys.js';

/** The JSON Schemas that manifests are checked with. `schemas/` holds the same as files, for editors. */
export const MANIFEST_SCHEMAS: Record<PluginFormat, JsonObject> = schemas;
