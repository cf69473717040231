import type { TransportSendOptions } from '@modelcontextprotocol/client';
import { formatBytes, type JsonObject, PlugyardError } from '@plugyard/core';

/** Four images of the largest size come to 34 MB as base64. */
export const MAX_MESSAGE_BYTES = 64_000_000;
export const HANDSHAKE_TIMEOUT_MS = 30_000;

export type RequestId = string | number;

/** Carries JSON-RPC messages to one server process, or within one HTTP session. */
export interface Wire {
  readonly handshakeTimeoutMs: number;
  /** Whether each request has a stream of its own, and headers. */
  readonly isHttp: boolean;
  /** Nothing is read before this is called. */
  listen(listener: WireListener): void;
  /** Rejects with a `PlugyardError`. */
  send(message: object, options?: TransportSendOptions): Promise<void>;
  setRevision?(revision: string): void;
  /** Resolves when nothing is left running. A `graceMs` of 0 does not wait for the server to agree. */
  close(graceMs?: number): Promise<void>;
}

export interface WireListener {
  receive(message: JsonObject): void;
  /** The answer to this request cannot be delivered. An id that is not awaited is ignored. */
  fail(id: RequestId, error: PlugyardError): void;
  /** The server has gone, and all that it wrote has been received. */
  end(error: PlugyardError): void;
}

export function messageTooLong(): PlugyardError {
  return new PlugyardError('LIMIT_EXCEEDED', `The server sent a message of over ${formatBytes(MAX_MESSAGE_BYTES)}.`, {
    hint: 'Ask the tool for less at a time.',
  });
}
