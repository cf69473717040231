export { type LaunchOptions, type OpenLaunch, openLaunch } from './open-launch.js';
export { type PreparedLaunch, prepareLaunch } from './prepare-launch.js';
export type { RefusalReport } from './refusals.js';
export * from './runtimes.js';
export type { LaunchFolders, LaunchSpec, LaunchValues } from './spec.js';
