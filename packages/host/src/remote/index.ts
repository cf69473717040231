export { MAX_ASSET_BYTES } from '../assets/library.js';
export type { Run } from '../instances/run.js';
export { removeFolder } from '../store/remove-folder.js';
export type { Assignment, RemoteReply, RemoteRuntimes } from './port.js';
export { openRunner, type Runner, type RunNote } from './runner.js';
