export * from './adapters.js';
export type * from './agent.js';
export * from './async.js';
export type * from './call-context.js';
export * from './clock.js';
export * from './content.js';
export type * from './content-port.js';
export * from './command-line.js';
export * from './errors.js';
export * from './exact-json.js';
export {
  compareNumbers,
  type Decimal,
  ExactNumber,
  isJsonInteger,
  isJsonNumber,
  readTypedNumber,
  toDecimal,
} from './exact-number.js';
export * from './grant.js';
export * from './json.js';
export * from './lines.js';
export * from './mcp.js';
export * from './model-text.js';
export * from './nearest.js';
export type * from './network.js';
export * from './paths.js';
export * from './plugin.js';
export * from './questions.js';
export * from './records.js';
export type * from './remedy.js';
export type * from './rpc.js';
export type * from './runtime.js';
export type * from './sandbox.js';
export * from './schema.js';
export * from './scope.js';
export * from './serialized-tool.js';
export type * from './settings.js';
export * from './text.js';
export * from './tools.js';
export * from './trace.js';
export * from './transient-map.js';
export * from './unread.js';
