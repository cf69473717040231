import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  LOG_LEVEL_META_KEY,
  type RequestId,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { type ClientPresence, isJsonObject, traceContextIn } from '@plugyard/core';
import type { Ask, CallRequest, RequestContext } from './request.js';

/** What the specification says to assume of a client that has not named its revision. */
const ASSUMED_REVISION = '2025-03-26';

/** The client at the other end of one of the SDK's servers. */
export interface Peer {
  presence: ClientPresence;
  /** Absent outside a session or a stream. */
  connection?: {
    /** Set by `logging/setLevel`. */
    logLevel: string | undefined;
    askerFor(id: RequestId): Ask;
    subscribe(uri: string, context: RequestContext): Promise<void>;
    unsubscribe(uri: string): void;
  };
}

/** A request that the SDK has parsed, in the form that the fast path gives too. */
export function requestOf(name: string, input: unknown, { mcpReq }: ServerContext): CallRequest {
  const { id, _meta, inputResponses } = mcpReq;
  return {
    id,
    name,
    input,
    progressToken: _meta?.progressToken,
    trace: traceContextIn(_meta),
    inputResponses,
    state: mcpReq.requestState<string>(),
  };
}

export function contextOf(server: Server, { mcpReq }: ServerContext, { presence, connection }: Peer): RequestContext {
  const envelope = isJsonObject(mcpReq.envelope) ? mcpReq.envelope : {};
  return {
    revision: server.getNegotiatedProtocolVersion() ?? ASSUMED_REVISION,
    capabilities: envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities(),
    clientInfo: envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion(),
    presence,
    logLevel: (envelope[LOG_LEVEL_META_KEY] as string | undefined) ?? connection?.logLevel,
    signal: mcpReq.signal,
    notify: (notification) => void mcpReq.notify(notification).catch(() => {}),
    ask: connection?.askerFor(mcpReq.id),
  };
}
