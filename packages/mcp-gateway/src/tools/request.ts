import type { ElicitRequestFormParams, Notification, ProgressToken } from '@modelcontextprotocol/server';
import type { Caller, ClientPresence } from '@plugyard/core';

export interface CallRequest {
  name: string;
  input: unknown;
  progressToken: ProgressToken | undefined;
}

/** What is known about the client that sent a request, and how to reach it before the response. */
export interface RequestContext {
  revision: string;
  capabilities: unknown;
  /** As the client reports it, unchecked. */
  clientInfo: unknown;
  presence: ClientPresence;
  /** Fires when the client cancels. */
  signal: AbortSignal;
  notify(notification: Notification): void;
  /** Absent outside a session or a stream, where a server cannot send requests. */
  elicit?: Elicit;
}

/** Shows a form to the client's user, and resolves with the client's response. `signal` withdraws the form. */
export type Elicit = (params: ElicitRequestFormParams, signal: AbortSignal) => Promise<unknown>;

export type CallControls = Pick<Caller, 'signal' | 'onProgress'>;
