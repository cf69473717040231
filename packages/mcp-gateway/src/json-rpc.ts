import type { JSONRPCErrorResponse, JSONRPCMessage, RequestId } from '@modelcontextprotocol/server';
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

export function errorResponse(id: RequestId | undefined, code: number, message: string): JSONRPCErrorResponse {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

export function isRequestId(value: unknown): value is RequestId {
  return typeof value === 'string' || Number.isSafeInteger(value);
}
