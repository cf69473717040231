import type { Notification, ProgressToken, RequestId } from '@modelcontextprotocol/server';
import type { ClientPresence, ServerQuestion, TraceContext } from '@plugyard/core';

/** A `tools/call`, a `prompts/get` or a `resources/read`: what may take long, and may raise questions. */
export interface CallRequest {
  id: RequestId;
  /** The tool, the prompt or the address. */
  name: string;
  input: unknown;
  progressToken: ProgressToken | undefined;
  trace: TraceContext | undefined;
  /** In the stateless revision, the answers to the questions of an `input_required` result, and its state. */
  inputResponses?: Record<string, unknown>;
  state?: string;
}

/** What is known about the client that sent a request, and how to reach it before the response. */
export interface RequestContext {
  revision: string;
  capabilities: unknown;
  /** As the client reports it, unchecked. */
  clientInfo: unknown;
  presence: ClientPresence;
  /** The least severe log messages that it has asked for. */
  logLevel: string | undefined;
  /** Fires when the client cancels. */
  signal: AbortSignal;
  notify: (notification: Notification) => void;
  /** Absent outside a session or a stream, where a server cannot send requests. */
  ask?: Ask;
}

/** Puts a question to the client, and resolves with its response, unchecked. `signal` withdraws the question. */
export type Ask = (question: ServerQuestion, signal: AbortSignal) => Promise<unknown>;
