export * from './checks.js';
export type { ManifestFormat, PluginFields, ReadContext } from './format.js';
export { type FormatOptions, listFormats } from './formats.js';
export { type LoadedManifest, loadManifest } from './load.js';
export { type ParsedManifest, type ParseOptions, parseManifest, type ReadOptions } from './parse.js';
export { schemas as MANIFEST_SCHEMAS } from './schemas.js';
export { isDependencyIssue } from './unknown-keys.js';
