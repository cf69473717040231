import type { Caller, ErrorInfo, JsonObject, Masking, Progress, ToolResult } from '@plugyard/core';
import type { Workflow } from '../workflow.js';

/** A stored run that is `running` while no process runs it was interrupted, and can be resumed like any other. */
export type RunStatus = 'running' | 'succeeded' | 'failed' | 'cancelled';

/** Store it with `stringifyJson`: `JSON.stringify` turns a long number into text. */
export interface Run {
  id: string;
  /** ISO 8601. */
  createdAt: string;
  workflow: Workflow;
  /** With defaults filled in. */
  inputs: JsonObject;
  status: RunStatus;
  /** The latest state of each node that has been reached. */
  nodes: NodeState[];
}

export type NodeState = { id: string } & (
  | { status: 'running' }
  /** The call was interrupted, so its work may or may not have been done. */
  | { status: 'interrupted' }
  /** A host that shows `outputs` with secrets masked says so in `masked`. */
  | { status: 'succeeded'; outputs: JsonObject; durationMs: number; masked?: Masking }
  | { status: 'failed'; error: ErrorInfo }
);

/** A write must be durable when it returns: a tool is called only once its node is saved as `running`. */
export interface RunStore {
  /** `run.nodes` is empty. */
  create(run: Run): void | Promise<void>;
  /** Replaces the earlier state of that node. */
  saveNode(runId: string, node: NodeState): void | Promise<void>;
  saveStatus(runId: string, status: RunStatus): void | Promise<void>;
  load(runId: string): Run | undefined | Promise<Run | undefined>;
}

export type RunEvent =
  /** Comes first. On a resume, `run.nodes` holds what happened before. */
  | { type: 'start'; run: Run }
  /** Follows the write of that state. */
  | { type: 'node'; node: NodeState }
  | { type: 'progress'; nodeId: string; progress: Progress };

export interface ExecuteOptions {
  /** Any `Tools` will do. `nodeId` is for a host that ties each call to its node. */
  tools: { call(name: string, input: JsonObject, caller: Caller, nodeId: string): Promise<ToolResult> };
  store: RunStore;
  /** Whose calls these are, which decides whether they need approval. Without `exactNumbers`, a long number is text. */
  caller: Omit<Caller, 'signal' | 'onProgress'>;
  /** How many nodes run at once. Default: 8. */
  concurrency?: number;
  /** Cancels the calls in flight, and starts no more. */
  signal?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
}

export interface RunOptions extends ExecuteOptions {
  /** Text is read as the type of the input's default, so a command line's `limit=5` needs no parsing. */
  inputs?: JsonObject;
  /** For a caller that must know the id beforehand, such as to take a lock. Default: a random one. */
  id?: string;
}

export interface ResumeOptions extends ExecuteOptions {
  /** Repeat the interrupted nodes that are not read-only, although they may have done their work. */
  repeatInterrupted?: boolean;
}
