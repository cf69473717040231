export { type LaunchOptions, type OpenLaunch, openLaunch } from './open-launch.js';
