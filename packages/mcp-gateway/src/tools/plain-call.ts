import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  LOG_LEVEL_META_KEY,
  PROTOCOL_VERSION_META_KEY,
} from '@modelcontextprotocol/server';
import { isJsonObject, type JsonObject, STATELESS_REVISION, traceContextIn } from '@plugyard/core';
import { isRequestId } from '../json-rpc.js';
import type { CallRequest } from '../requests/request.js';

export interface PlainCall extends CallRequest {
  /** The client's capabilities, which only a call of the stateless revision carries. */
  statelessCapabilities: JsonObject | undefined;
  statelessClientInfo?: unknown;
}

/**
 * Recognises an ordinary `tools/call`, which can then bypass the SDK and its validation of every message.
 * It rejects nothing: a malformed or unusual message is left to the SDK.
 */
export function readPlainCall(message: unknown): PlainCall | undefined {
  if (!isJsonObject(message) || message.method !== 'tools/call' || message.jsonrpc !== '2.0') return undefined;
  const { id, params } = message;
  if (!isRequestId(id) || !isJsonObject(params) || 'requestState' in params || 'inputResponses' in params)
    return undefined;
  const { name, arguments: input = {}, _meta: meta = {} } = params;
  if (typeof name !== 'string' || !isJsonObject(input) || !isJsonObject(meta)) return undefined;
  const { progressToken, [PROTOCOL_VERSION_META_KEY]: revision, [CLIENT_CAPABILITIES_META_KEY]: capabilities } = meta;
  if (progressToken !== undefined && !isRequestId(progressToken)) return undefined;
  const trace = traceContextIn(meta);
  if (revision === undefined) return { id, name, input, progressToken, trace, statelessCapabilities: undefined };
  if (revision !== STATELESS_REVISION || !isJsonObject(capabilities) || LOG_LEVEL_META_KEY in meta) return undefined;
  return {
    id,
    name,
    input,
    progressToken,
    trace,
    statelessCapabilities: capabilities,
    statelessClientInfo: meta[CLIENT_INFO_META_KEY],
  };
}
