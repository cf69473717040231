export { MAX_LISTED_TOOLS, type SearchModeOptions, withToolSearch } from './search-mode.js';
export { ToolIndex } from './tool-index.js';
