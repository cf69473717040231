import type { JsonObject } from './json.js';

/** A request that a server makes of its caller during a call, in MCP's shape. */
export interface ServerQuestion {
  method: 'elicitation/create' | 'sampling/createMessage' | 'roots/list';
  params: JsonObject;
  /** The server's own name for it, in revision 2026-07-28. */
  key?: string;
}

/** How a server reaches the caller during a call: its user, its model, its roots and its log. */
export interface CallContext {
  /** Compared by identity. Calls that share it come from one client, so a question may be put to any of them. */
  client: object;
  /** Which questions it takes: MCP's `elicitation`, `sampling` and `roots`. */
  capabilities: JsonObject;
  /** Resolves with MCP's result for the question. `signal` withdraws it. */
  ask(question: ServerQuestion, signal: AbortSignal): Promise<JsonObject>;
  /** The least severe log messages that it wants, as MCP names the levels. Without it, it gets none. */
  logLevel?: string;
  /** Gets the server's `notifications/message` and `notifications/elicitation/complete`. */
  notify?(method: string, params: JsonObject): void;
}

/** What a server reports of its own accord, outside any call. */
export type ServerNotice = { kind: 'resource-updated'; uri: string } | { kind: 'log'; message: JsonObject };
