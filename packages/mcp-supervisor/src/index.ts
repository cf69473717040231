export { expandAddress, serverAddress } from './address.js';
export { createMcpRuntime, mcpRuntime } from './runtime.js';
