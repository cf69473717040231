export { pluginApiTypesUrl } from './bundled-files.js';
export { effectiveIsolation } from './host/confinement.js';
export { BUNDLE_COMMAND } from './host/explain.js';
export { type ManualTime, type ModuleLaunch, moduleRuntime } from './host/module-runtime.js';
export type { PluginContext } from './plugin-api.js';
