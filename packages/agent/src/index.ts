export { type AgentOptions, createAgent, type ModelAgent } from './agent.js';
export type { Provider } from './provider.js';
