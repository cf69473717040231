// What is needed at every start or for a catalog. Nothing here loads a validator.
export { checkCompatibility, type HostInfo } from './compatibility.js';
export { resolveText } from './localised-text.js';
export { CURRENT_PLATFORM, isPluginId, MANIFEST_FILES, PLATFORMS } from './names.js';
export { verifyFiles } from './verify-files.js';
