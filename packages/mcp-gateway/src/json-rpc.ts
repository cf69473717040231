import {
  INVALID_PARAMS,
  type JSONRPCErrorResponse,
  type JSONRPCMessage,
  ProtocolError,
  type RequestId,
} from '@modelcontextprotocol/server';
import { formatBytes } from '@plugyard/core';

/** A little above the host's limit on a call's input, so that the host's more specific error comes first. */
export const MAX_MESSAGE_BYTES = 40_000_000;
export const TOO_LARGE = `The message is larger than ${formatBytes(MAX_MESSAGE_BYTES)}. Add a file as an asset, and pass its id.`;

/** Sends the messages that belong to one request. */
export interface Responder {
  /** Sends what comes before the answer, such as progress. */
  send(message: JSONRPCMessage): void;
  /** Sends the answer. A cancelled request has none. */
  finish(answer?: JSONRPCMessage): void;
}

export function errorResponse(
  id: RequestId | undefined,
  code: number,
  message: string,
  data?: unknown,
): JSONRPCErrorResponse {
  return { jsonrpc: '2.0', id, error: { code, message, ...(data !== undefined && { data }) } };
}

export function invalidCursor(): ProtocolError {
  return new ProtocolError(INVALID_PARAMS, 'The cursor is not valid, or not any more. List from the start.');
}

export function isRequestId(value: unknown): value is RequestId {
  return typeof value === 'string' || Number.isSafeInteger(value);
}
