export { expandAddress, serverAddress } from './address.js';
export { mcpRuntime } from './runtime.js';
