import { isJsonObject } from './json.js';

/** W3C Trace Context, under the keys that it has in HTTP headers and in MCP's `_meta`. */
export type TraceContext = { traceparent: string; tracestate?: string };

/** What a caller contributes to the span of its call. */
export interface CallerTrace {
  parent?: TraceContext;
  /** By OpenTelemetry's names, such as `mcp.protocol.version`. */
  attributes?: Record<string, string>;
}

const TRACEPARENT = /^(?!ff)[\da-f]{2}-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2}$/;
const TRACESTATE = /^[ -~]{1,512}$/;

/** The trace context in a request's `_meta` or headers. A malformed one is ignored, as the standard asks. */
export function traceContextIn(carrier: unknown): TraceContext | undefined {
  if (!isJsonObject(carrier)) return undefined;
  const { traceparent, tracestate } = carrier;
  if (typeof traceparent !== 'string' || !TRACEPARENT.test(traceparent)) return undefined;
  return typeof tracestate === 'string' && TRACESTATE.test(tracestate) ? { traceparent, tracestate } : { traceparent };
}
