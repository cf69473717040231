export { MAX_ASSET_BYTES } from './assets/library.js';
export type { Assignment, RemoteRuntimes } from './lifecycle/remote.js';
export { Database } from './store/database.js';
export { openHome } from './store/home.js';
export { removeFolder } from './store/remove-folder.js';
export { Workspace } from './store/workspace.js';
