import type { ErrorInfo } from './errors.js';
import type { Json, JsonObject } from './json.js';

/** The `mercury/*` messages of one running channel plugin, which travel beside its MCP traffic. */
export interface RpcPeer {
  /** Rejects with a `PlugyardError`: `TOOL_FAILED` for the plugin's own error, else `TIMED_OUT`, `CANCELLED` or a stop. */
  request(method: string, params: JsonObject, options: { timeoutMs: number; signal?: AbortSignal }): Promise<Json>;
  /** Dropped if the plugin has gone. */
  notify(method: string, params: JsonObject): void;
  /** Sets the one handler. Messages that arrived earlier are delivered to it at once, in order. */
  listen(handler: RpcHandler): void;
  /** Resolves when the plugin has ended, with the error if it crashed. */
  readonly closed: Promise<ErrorInfo | undefined>;
}

/**
 * Gets the plugin's requests and notifications, in order and unchecked. What it returns or throws answers a request.
 * `undefined` means that it does not know the method.
 */
export type RpcHandler = (method: string, params: JsonObject) => Json | undefined | Promise<Json | undefined>;
